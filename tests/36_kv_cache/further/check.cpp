#include <check/catch.hpp>
#include <kit/device.hpp>

#include "context.hpp"
#include "steps.hpp"

static void require_right(Heads heads, int length, int capacity, Scores scores = Scores::moderate) {
    require_attends({heads, length, capacity, scores, {attend_in_registers, in_registers_scratch_floats}});
}

TEST_CASE("attention in registers is right for any heads, at any position") {
    require_right({8, 2, 128}, 257, 300);
    require_right({9, 3, 64}, 64, 1000);
    require_right({2, 2, 256}, 1, 1);
    require_right({10, 1, 32}, 515, 515);
    require_right({4, 1, 32}, 300, 300, Scores::far_apart);
    require_right({1, 1, 32}, 300, 400, Scores::far_below_zero);
    require_right({3, 1, 6}, 40, 41);  // goes to the lesson's kernels
    if (!kit::simulated()) {
        require_right({8, 2, 128}, 40'009, 65'536);
    }
}
