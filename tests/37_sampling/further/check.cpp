#include <cmath>
#include <vector>

#include <check/catch.hpp>
#include <kit/device.hpp>
#include <kit/random.hpp>

#include "draws.hpp"
#include "steps.hpp"

// Both use the same noise, so they can be compared draw by draw. The lesson's check vouches for its own.
static void require_same_tokens(const std::vector<float>& logits, Sampling settings) {
    settings.seed = check::seed();
    const int draws = 4;
    INFO(describe(logits, settings));
    REQUIRE(draw_tokens(logits, settings, draws, {sample_from_shortlist, shortlist_scratch_bytes}) ==
            draw_tokens(logits, settings, draws));
}

TEST_CASE("a shortlist changes no token") {
    const std::vector<float> logits =
        kit::random_floats(kit::problem_size(70'001, 1031), check::seed(), -10, 10);
    const int few = kit::problem_size(50, 5);
    require_same_tokens(logits, {0.8f, 1});
    require_same_tokens(logits, {5, few});
    require_same_tokens(logits, {0.8f, few, 0.55f});
    // These go to the lesson's kernels.
    require_same_tokens(logits, {0, few});
    require_same_tokens(logits, {0.8f, 0, 0.9f});
    require_same_tokens(logits, {1, 1000});
}

TEST_CASE("a shortlist may hold every token, or none") {
    require_same_tokens(std::vector<float>(700, -2), {1, 2, 0.5f});
    require_same_tokens({-INFINITY, -INFINITY}, {1, 1, 0.5f});
    std::vector<float> one_allowed(700, -INFINITY);
    one_allowed.back() = 3;
    require_same_tokens(one_allowed, {1, 3, 0.5f});
}
