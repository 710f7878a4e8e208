#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <check/stage.hpp>
#include <kit/graph.hpp>
#include <kit/random.hpp>
#include <kit/stream.hpp>

#include "draws.hpp"

constexpr float forbidden = -INFINITY;

static void require_greedy(const std::vector<float>& logits, Sampling settings = {}) {
    const auto expected = std::max_element(logits.begin(), logits.end()) - logits.begin();
    const int token = draw_tokens(logits, settings, 1)[0];
    check::require(token == expected,
                   describe(logits, settings) + ", the token is " + std::to_string(token) +
                       " but should be " + std::to_string(expected) + ", the first with the largest logit.",
                   check::wrong_values);
}

static void check_greedy() {
    for (const int count : {1024, 4099, 257, 31, 1}) {
        std::vector<float> logits = kit::random_floats(count, check::seed() + count, -9, -1);
        require_greedy(logits);
        logits[count - 1] = 5;
        require_greedy(logits, {0, 3, 0.5f});
        logits[count / 3] = logits[count / 2] = 5;
        require_greedy(logits);
    }
    require_greedy({forbidden, -0.0f, 0, -1});
    require_greedy({forbidden, forbidden, forbidden});
}

// How often two series of tosses of a coin agree.
static void require_agreement(const std::vector<int>& a, const std::vector<int>& b, double chance,
                              const std::string& series) {
    const int draws = static_cast<int>(std::min(a.size(), b.size()));
    int same = 0;
    for (int i = 0; i < draws; ++i) {
        same += a[i] == b[i] ? 1 : 0;
    }
    check::require(plausible(same, draws, chance),
                   "with two equal logits, " + series + " agreed" + against_the_odds(same, draws, chance) +
                       "Does the noise depend on the whole seed, *draw and the token, and on nothing else?",
                   {"wrong distribution"});
}

static void check_seeds() {
    const auto toss = [](std::uint64_t seed) { return draw_tokens({0, 0}, {1, 0, 1, seed}, 48); };
    const std::uint64_t seed = check::seed();
    const std::vector<int> first = toss(seed);
    const std::vector<int> later(first.begin() + 1, first.end());
    const std::vector<int> other = toss(seed + 1);
    require_agreement(first, toss(seed), 1, "two runs with one seed");
    require_agreement(first, other, 0.5, "two seeds");
    require_agreement(first, toss(seed + (1ULL << 40)), 0.5, "two seeds that differ in a high bit");
    require_agreement(later, other, 0.5, "the next draw and the next seed");
}

static void check_temperature() {
    const std::string advice = "Is a token's chance in proportion to exp(logit / temperature)?";
    require_distribution({2, 0, 1, forbidden, -1}, {1}, 300, advice);
    require_distribution({-5, -1, -9}, {4}, 300, advice);
    // Only Gumbel's noise leaves the one its chance against the many.
    std::vector<float> one_and_many(32, 0);
    one_and_many[31] = 1;
    require_distribution(one_and_many, {0.3f}, 300, advice);
    require_distribution({50, 49, 50}, {1e-37f}, 48, "Is the largest logit taken off before the division?");
    // In blocks of any power of two, these two tokens have the same threadIdx.x.
    std::vector<float> far_apart(1025, forbidden);
    far_apart.front() = far_apart.back() = 0;
    require_distribution(far_apart, {1}, 48,
                         "Only the tokens 0 and 1024 are allowed here. Has each token noise of its own?");
    require_distribution({7}, {1}, 1, advice);
    require_distribution({forbidden, forbidden, forbidden}, {1, 2, 0.5f}, 4,
                         "If all are forbidden, it is token 0.");
    check_seeds();
}

static int large_count() {
    return kit::problem_size(70'001, 4099);
}

// Few draws must do here, so the tokens that should go are many, and have most of the weight.
static void require_large_vocabulary(Sampling settings, const std::string& advice) {
    std::vector<float> logits = kit::random_floats(large_count(), check::seed(), -1, 1);
    logits[logits.size() / 2] = 2;
    logits.back() = 3;
    require_distribution(logits, settings, 4, advice);
}

static void check_top_k() {
    const std::string advice = "A token stays if fewer than top_k have a larger logit.";
    require_distribution({3, -2, 5, 1, 4, -7}, {20, 3}, 100, advice);
    require_distribution({-3, -1, -4, -2}, {20, 2}, 48, advice);
    require_distribution({8 + 0x1p-20f, 8 + 0x3p-20f, 8, 8 + 0x2p-20f}, {1, 2}, 48,
                         "These logits differ only in their last byte. Does the search find all four?");
    require_distribution({0, -1, 1, -0.0f}, {20, 2}, 100, "Equal logits stay or go together.");
    require_distribution({1, 3, 2}, {20, 1}, 16, advice);
    require_distribution({1, forbidden, 2, forbidden}, {20, 3}, 48, advice);
    require_distribution({1, 2}, {20, INT_MAX}, 48, advice);
    require_large_vocabulary({1, 2}, advice);
}

// No share lies near its top_p, so rounding decides nothing.
static void check_top_p() {
    const std::string advice =
        "A token stays if those with a larger logit have less than top_p of the weight.";
    require_distribution({0.2f, 0, 0.3f, 0.1f, forbidden}, {1, 0, 0.4f}, 64, advice);
    require_distribution({-101, -100, -102, -103}, {10, 0, 0.4f}, 64,
                         "The temperature comes first. " + advice);
    require_distribution(
        {0.1f, 0.4f, 0, 0.3f, 0.2f}, {1, 3, 0.6f}, 48,
        "top_p is a share of the weight that top_k has left.\nDoes the sum of all shares fit an unsigned?");
    require_distribution({0, 0.1f, 0, -0.1f}, {1, 0, 0.4f}, 100, "Equal logits stay or go together.");
    require_distribution({0, 0.1f, -0.1f}, {1, 0, 0}, 16, "The largest logit always stays.");
    require_distribution({0, 0.1f, 0.2f}, {1, 2, 1 - 0x1p-24f}, 48,
                         "top_p cannot bring back what top_k has taken away.");
    // The large logits weigh 20 and 7, and the others 1.2 on average, so this share ends within the second.
    require_large_vocabulary({1, 0, 20.0f / static_cast<float>(large_count())}, advice);

    // More tokens stay than a block has threads, and the least of those have most of the weight.
    std::vector<float> levels(4000, 0);
    std::fill_n(levels.begin(), 1030, 0.1f);
    std::fill_n(levels.rbegin(), 400, -0.1f);
    require_distribution(levels, {1, 0, 0.5f}, 28, "Thousands of tokens stay here. " + advice);
}

static void require_one_graph_serves_every_draw() {
    const std::vector<float> logits = kit::random_floats(32, check::seed());
    const Sampling settings{1, 30, 0.9f, check::seed()};
    const std::vector<int> expected = draw_tokens(logits, settings, 8);
    Draws draws(logits, settings, 1);
    const kit::Stream stream;
    const kit::Graph graph(stream.get(), [&] { draws.launch(0, stream.get()); });
    for (int number = 7; number >= 0; --number) {
        draws.renumber(0, number);
        graph.launch();
        check::require(draws.tokens()[0] == expected[number],
                       draws.situation + ", draw " + std::to_string(number) +
                           " gives another token in a graph. Does anything but *draw count the draws?",
                       check::wrong_values);
    }
}

TEST_CASE("tokens come up as often as they should") {
    check::stage(1, stages, "greedy");
    check_greedy();
    check::stage(2, stages, "temperature");
    check_temperature();
    check::stage(3, stages, "top-k");
    check_top_k();
    check::stage(4, stages, "top-p");
    check_top_p();
    check::stage(5, stages, "on the device, in few passes");
    if constexpr (check::has_point) {
        require_only_enqueues();
    }
    require_one_graph_serves_every_draw();
}
