#include <cmath>
#include <vector>

#include <check/catch.hpp>
#include <kit/device.hpp>
#include <kit/random.hpp>

#include "draws.hpp"
#include "steps.hpp"

// Both use the same noise, so they can be compared draw by draw. The lesson's check vouches for its own.
static void require_same_tokens(const std::vector<float>& logits, Sampling settings,
                                int draws = kit::problem_size(100, 3)) {
    settings.seed = check::seed();
    INFO(describe(logits, settings));
    REQUIRE(draw_tokens(logits, settings, draws, {sample_from_shortlist, shortlist_scratch_bytes}) ==
            draw_tokens(logits, settings, draws));
}

TEST_CASE("a shortlist changes no token") {
    const std::vector<float> logits =
        kit::random_floats(kit::problem_size(150'001, 1031), check::seed(), -10, 10);
    const int few = kit::problem_size(50, 4);
    for (const Sampling settings : {Sampling{0},
                                    {0.8f, 1},
                                    {5, few},
                                    {0.8f, few, 0.6f},
                                    {0.8f, 0, 0.9f},
                                    {0.1f, 0, 0},
                                    {1, 1000, 0.9f}}) {
        require_same_tokens(logits, settings);
    }
}

TEST_CASE("a shortlist may hold every token, or none") {
    for (const Sampling settings : {Sampling{1, 1, 0.5f}, {1, 0, 0.5f}}) {
        require_same_tokens(std::vector<float>(700, -2), settings);
        require_same_tokens({-INFINITY, -INFINITY}, settings);
        require_same_tokens({-INFINITY, 3}, settings);
    }
}

// The listed tokens weigh 1 and twice 0.9, and the others 0.55 together. So the first has 0.3 of all the
// weight, but 0.36 of the list's.
TEST_CASE("the tokens that are not listed count towards top-p") {
    std::vector<float> logits(1000, -7.5f);
    logits[3] = logits[4] = -0.1f;
    logits[900] = 0;
    require_same_tokens(logits, {1, 0, 0.33f}, 16);
}
