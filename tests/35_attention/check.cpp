#include <algorithm>
#include <string>

#include <check/catch.hpp>
#include <check/stage.hpp>

#include "values.hpp"

// An average of ones is 1 whatever the scores are, which tells a wrong total from a wrong weight.
static void require_weights_add_up(int length, const std::string& question) {
    AttentionInputs in = random_inputs({1, 1, length, 64}, check::seed());
    std::fill(in.v.begin(), in.v.end(), 1.0F);
    require_right_on(attention, in, Mask::none,
                     "Every value is 1 here, so its weights do not add up to 1.\n" + question);
}

TEST_CASE("the softmax of one tile of keys") {
    check::stage(1, 4, "one tile");
    require_weights_add_up(
        64, "Are they divided by their total? Do the row's four lanes share that, and its maximum?");
    require_weights_add_up(37, "The tile is padded with keys of zeros. What weight does a score of 0 get?");
    require_right_when_short(attention, Mask::none,
                             "Is each score scaled once? Do the row's four lanes subtract the same maximum?");
}

TEST_CASE("the softmax goes on from tile to tile") {
    check::stage(2, 4, "many tiles");
    require_weights_add_up(100, "When the maximum grows, do both the sums and the total shrink?");
    require_right_when_long(attention, Mask::none,
                            "When the maximum grows, what becomes of the earlier tiles' sums and total?");
}

TEST_CASE("under a causal mask, a query sees no later key") {
    check::stage(3, 4, "the causal mask");
    const std::string clue = "Query i sees the keys 0 to i, its own among them.";
    require_right_when_short(attention, Mask::causal, clue);
    require_right_when_long(attention, Mask::causal, clue);
}
