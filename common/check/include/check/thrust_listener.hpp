// What a check can hear of the algorithms that an exercise runs on Thrust's host backend. The other end is
// <check/thrust_hooks.hpp>. This end needs nothing of Thrust, which is slow to compile.
#pragma once

#include <cstddef>
#include <functional>

namespace check {

struct ThrustListener {
    // Before and after each algorithm that a GPU would have run, but not those that it calls in its turn.
    // Many are written in terms of others, whose name they then have: transform and fill are for_each.
    std::function<void(const char* name, std::ptrdiff_t elements)> on_start;
    std::function<void()> on_end;

    // One thread gives a reduction's operator the running result first, and one new element second. Many
    // threads do not, so this gives them the other way round.
    bool swap_operands = false;
};

inline ThrustListener thrust_listener;

}  // namespace check
