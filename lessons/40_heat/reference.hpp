// What diffuse() should give, worked out by the CPU in double precision.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <kit/compare.hpp>

#include "heat.hpp"

// For temperatures from -1 to 1, and a few dozen steps.
constexpr kit::Tolerance heat_tolerance{1e-5, 0};

inline std::size_t index_of(Box box, int x, int y, int z) {
    return (static_cast<std::size_t>(z) * box.height + y) * box.width + x;
}

inline std::vector<double> diffused(Box box, double rate, int steps, const std::vector<float>& start) {
    std::vector<double> now(start.begin(), start.end());
    std::vector<double> next(now.size());
    const auto nearest = [&](int x, int y, int z) {
        return now[index_of(box, std::clamp(x, 0, box.width - 1), std::clamp(y, 0, box.height - 1),
                            std::clamp(z, 0, box.depth - 1))];
    };
    for (int step = 0; step < steps; ++step) {
        for (int z = 0; z < box.depth; ++z) {
            for (int y = 0; y < box.height; ++y) {
                for (int x = 0; x < box.width; ++x) {
                    const double around = nearest(x - 1, y, z) + nearest(x + 1, y, z) + nearest(x, y - 1, z) +
                                          nearest(x, y + 1, z) + nearest(x, y, z - 1) + nearest(x, y, z + 1);
                    const std::size_t i = index_of(box, x, y, z);
                    next[i] = now[i] + rate * (around - 6 * now[i]);
                }
            }
        }
        now.swap(next);
    }
    return now;
}
