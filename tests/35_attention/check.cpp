#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include <check/catch.hpp>
#include <check/stage.hpp>

#include "values.hpp"

// An average of ones is 1 whatever the scores are, which tells a wrong total from a wrong weight.
static void require_weights_add_up(int length, int size, const std::string& question) {
    AttentionInputs in = random_inputs({1, 1, length, size}, check::seed());
    std::fill(in.v.begin(), in.v.end(), 1.0F);
    require_right_on(attention, in, Mask::none,
                     "Every value is 1 here, so its weights do not add up to 1.\n" + question);
}

// Real models often give the first key nearly all the weight. Here it scores about 120 above the rest.
static void require_right_when_the_first_key_leads() {
    const AttentionShape shape{1, 1, 70, 64};
    AttentionInputs in = random_inputs(shape, check::seed());
    for (std::size_t row = 0; row < query_count(shape); ++row) {
        in.q[row * shape.size] = static_cast<float>(4 * std::sqrt(shape.size));
    }
    in.k[0] = 30;
    require_right_on(attention, in, Mask::none,
                     "Here key 0 scores far above all others.\n"
                     "Does the maximum stay as it was, if a later tile has only lower scores?");
}

TEST_CASE("the softmax of one tile of keys") {
    check::stage(1, 4, "one tile");
    require_weights_add_up(
        64, 64, "Are they divided by their total? Do the row's four lanes share that, and its maximum?");
    require_weights_add_up(37, 64,
                           "The tile is padded with keys of zeros. What weight does a score of 0 get?");
    require_right_when_short(attention, Mask::none,
                             "Is each score scaled once? Do the row's four lanes subtract the same maximum?");
}

TEST_CASE("the softmax goes on from tile to tile") {
    check::stage(2, 4, "many tiles");
    require_weights_add_up(100, 64, "When the maximum grows, do both the sums and the total shrink?");
    require_weights_add_up(100, 128, "A lane has Size / 8 patches of sums. Do all of them shrink?");
    require_right_when_long(attention, Mask::none,
                            "When the maximum grows, what becomes of the earlier tiles' sums and total?");
    require_right_when_the_first_key_leads();
}

TEST_CASE("under a causal mask, a query sees no later key") {
    check::stage(3, 4, "the causal mask");
    const std::string clue =
        "Query i sees the keys 0 to i, its own among them. Which query has a lane for r = 1?";
    require_right_when_short(attention, Mask::causal, clue);
    require_right_when_long(attention, Mask::causal, clue);
}
