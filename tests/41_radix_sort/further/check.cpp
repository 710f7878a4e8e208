#include <check/catch.hpp>
#include <kit/device.hpp>

#include "sorting.hpp"
#include "steps.hpp"

// Whole keys come out sorted only if the passes are stable.
TEST_CASE("every step sorts random, skewed and equal keys") {
    for (const auto sort : {sort_one_sweep, sort_ballots, sort_large_tiles}) {
        require_sorts(random_keys(0), sort);
        require_sorts(skewed_keys(one_tile + 3), sort);
        if (!kit::simulated()) {
            require_sorts(random_keys(1), sort);
            require_sorts(random_keys(3 * one_tile), sort);
            require_sorts(equal_keys(3 * one_tile + 1, 0xffffffff), sort);
            require_sorts(skewed_keys(100'003), sort);
        }
    }
}

TEST_CASE("the look-back crosses several whole tiles") {
    require_sorts(random_keys(5 * one_tile + 2), sort_ballots);
    require_sorts(random_keys(6 * one_tile + 1), sort_large_tiles);
}
