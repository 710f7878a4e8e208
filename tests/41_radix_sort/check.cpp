#include <numeric>
#include <vector>

#include <check/catch.hpp>
#include <check/stage.hpp>
#include <kit/device.hpp>
#include <kit/random.hpp>

#include "scan.hpp"
#include "sorting.hpp"

// A pass that is not yet stable may swap a key whose digit is 255 with the padding, so these have none.
static Keys keys_below_padding(int n, int shift) {
    Keys keys = random_keys(n);
    for (unsigned& key : keys.values) {
        key -= digit_of(key, shift) == radix - 1 ? 1U << shift : 0;
    }
    return keys;
}

// Otherwise a mistake of lesson 22 would look like one of this lesson.
static void require_lesson_22() {
    const int n = 1280;
    const std::vector<int> values = kit::random_ints(n, check::seed(), 1, 32);
    std::vector<int> expected(n);
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0);
    check::DeviceArray<int> in("in", values);
    check::DeviceArray<int> out("out", check::poisoned<int>(n));
    check::DeviceArray<int> scratch("scratch", check::poisoned<int>(scratch_ints(n)));
    exclusive_scan(n, in.data(), out.data(), scratch.data());
    check::require_no_cuda_error("in your scan of lesson 22");
    check::require(out.values() == expected,
                   "this stage needs your exclusive_scan() of lesson 22, which gives wrong sums.\n"
                   "  hint: make ./steps check 22 pass first.",
                   {"an earlier lesson is not solved"});
}

TEST_CASE("sort_by_digit is stable, and radix_sort sorts any keys") {
    check::stage(1, stages, "one tile");
    require_groups(keys_below_padding(one_tile, 0), 0);
    require_groups(keys_below_padding(257, 16), 16);

    check::stage(2, stages, "a stable tile");
    require_stable_pass(random_keys(one_tile), 0);  // first, since with padding an unstable pass loses keys
    require_stable_pass(skewed_keys(31), 8);
    require_stable_pass(skewed_keys(one_tile - 1), 24);
    if constexpr (check::has_point) {
        require_votes();
        require_stable_in_any_order(random_keys(one_tile), 8,
                                    "do two lanes, or two warps, take places from one counter by atomicAdd?");
    }

    check::stage(3, stages, "the grid");
    require_lesson_22();
    require_stable_pass(random_keys(2 * one_tile), 8);
    require_stable_pass(skewed_keys(4 * one_tile + 1), 16);
    require_stable_pass(equal_keys(one_tile + 3, 0xffffffff), 24);
    require_stable_pass(random_keys(0), 0);
    if constexpr (check::has_point) {
        require_stable_in_any_order(
            random_keys(2 * one_tile), 0,
            "does a tile take its starts by atomicAdd? A scan gives them in the order of the tiles.");
    }

    check::stage(4, stages, "whole keys");
    for (const int n : {1024, 1, 0}) {
        require_sorts(random_keys(n));
    }
    require_sorts(skewed_keys(4099));
    if (!kit::simulated()) {  // there, the last stage sorts the most keys
        require_sorts(random_keys(300'007));
    }
}
