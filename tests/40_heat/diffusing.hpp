// Calls the exercise on one box, and says which cell is wrong.
#pragma once

#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/random.hpp>

#include "reference.hpp"

inline std::string with_box(Box box, int steps) {
    return "with a box of " + std::to_string(box.width) + " x " + std::to_string(box.height) + " x " +
           std::to_string(box.depth) + " and " + std::to_string(steps) + (steps == 1 ? " step" : " steps");
}

// What a wrong result says of its cause, if anything.
inline std::string clue_from(Box box, float rate, int steps, const std::vector<float>& start,
                             const std::vector<float>& result) {
    const std::vector<double> after_one = diffused(box, rate, 1, start);
    if (steps > 1 && !kit::first_mismatch(result, after_one, heat_tolerance)) {
        return "\nThat is the box after one step. Does each step read what the one before it wrote?";
    }
    std::set<std::size_t> wrong_planes;
    for (std::size_t i = 0; i < result.size(); ++i) {
        if (!kit::close(result[i], after_one[i], heat_tolerance)) {
            wrong_planes.insert(i / box.width / box.height);
        }
    }
    if (steps == 1 && 2 * static_cast<int>(wrong_planes.size()) <= box.depth) {
        return "\nThey lie in only " + std::to_string(wrong_planes.size()) + " of the " +
               std::to_string(box.depth) +
               " planes. Where a run begins or ends, is the next cell a wall, or another thread's?";
    }
    return "";
}

inline void require_diffuses(Box box, int steps, const std::function<decltype(diffuse)>& version = diffuse) {
    const std::string situation = with_box(box, steps);
    const float rate = kit::random_floats(1, check::seed() + steps, 0.05f, 0.16f).front();
    const auto start = kit::random_floats(box.size(), check::seed() + box.size());
    check::DeviceArray<float> cells("cells", start);
    check::DeviceArray<float> spare("spare", check::poisoned<float>(start.size()));
    const float* result = version(box, rate, steps, cells.data(), spare.data());
    check::require_no_cuda_error(situation);
    check::require(result == cells.data() || result == spare.data(),
                   situation + ", diffuse() returns neither `cells` nor `spare`.");

    const auto expected = diffused(box, rate, steps, start);
    const auto returned = (result == cells.data() ? cells : spare).values();
    const auto other = (result == cells.data() ? spare : cells).values();
    const auto wrong = kit::first_mismatch(returned, expected, heat_tolerance);
    if (!wrong) {
        return;
    }
    check::require(kit::first_mismatch(other, expected, heat_tolerance).has_value(),
                   situation + ", the result is right, but diffuse() returns the other buffer.",
                   {"returns the wrong buffer"});
    const std::size_t row = wrong->index / box.width;
    const std::string clue =
        std::isnan(wrong->actual)
            ? "\nThe check fills `spare` with NaN first. Does each step write every cell?"
            : clue_from(box, rate, steps, start, returned);
    check::require(false,
                   situation + ", the cell at x = " + std::to_string(wrong->index % box.width) + ", y = " +
                       std::to_string(row % box.height) + ", z = " + std::to_string(row / box.height) +
                       " is " + check::number(wrong->actual) + " but should be " +
                       check::number(wrong->expected) + " (wrong cells: " + std::to_string(wrong->count) +
                       " of " + std::to_string(start.size()) + ")." + clue,
                   check::wrong_output(*wrong));
}
