// Times a version of diffuse() on a cube, beside one copy of the cube for each step.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/random.hpp>

#include "reference.hpp"

class HeatCases {
public:
    // A small card gets fewer planes. There are four arrays: our two, and the copy's.
    explicit HeatCases(int steps)
        : box_{side, side, bench::fitting_count(side, 4 * sizeof(float) * side * side)}, steps_(steps) {}

    void measure(bench::Suite& suite, const std::string& suffix, decltype(diffuse)* version) {
        auto cells = bench::repeating(pattern_, box_.size());
        kit::DeviceBuffer<float> spare(box_.size());
        bench::poison(spare);
        const bench::Peer copy = bench::copy_peer(2 * cells.bytes());
        const auto copies = [&] {
            for (int step = 0; step < steps_; ++step) {
                copy.work();
            }
        };
        const float* result = nullptr;
        // However many steps there are, only the first box must be read, and only the last written.
        suite.measure({bench::shape_label(side, side) + "x" + std::to_string(box_.depth) + suffix,
                       [&] { result = version(box_, rate, steps_, cells.data(), spare.data()); },
                       [&] { require_right(result); },
                       {{copy.name, copies}},
                       2 * cells.bytes()});
    }

private:
    using Place = std::array<int, 3>;  // x, y, z

    static constexpr int side = 512;
    static constexpr float rate = 0.15f;

    // The CPU works out the lines along each axis through two corners and a cell inside. They cross every
    // wall, and every seam between blocks.
    void require_right(const float* result) const {
        const Place sides{box_.width, box_.height, box_.depth};
        for (const Place& through : {Place{0, 0, 0}, Place{side / 3, side / 5, box_.depth / 2},
                                     Place{side - 1, side - 1, box_.depth - 1}}) {
            for (int axis = 0; axis < 3; ++axis) {
                Place first = through;
                Place last = through;
                first[axis] = 0;
                last[axis] = sides[axis] - 1;
                require_part(result, first, last);
            }
        }
    }

    // Heat goes one cell a step, so these cells depend only on a window that is `steps_` larger each way.
    void require_part(const float* result, Place first, Place last) const {
        const int x0 = std::max(first[0] - steps_, 0);
        const int y0 = std::max(first[1] - steps_, 0);
        const int z0 = std::max(first[2] - steps_, 0);
        const Box window{std::min(last[0] + steps_ + 1, box_.width) - x0,
                         std::min(last[1] + steps_ + 1, box_.height) - y0,
                         std::min(last[2] + steps_ + 1, box_.depth) - z0};
        std::vector<float> start;
        for (int z = z0; z < z0 + window.depth; ++z) {
            for (int y = y0; y < y0 + window.height; ++y) {
                for (int x = x0; x < x0 + window.width; ++x) {
                    start.push_back(pattern_[index_of(box_, x, y, z) % pattern_.size()]);
                }
            }
        }
        const std::vector<double> expected = diffused(window, rate, steps_, start);
        const int length = last[0] - first[0] + 1;
        for (int z = first[2]; z <= last[2]; ++z) {
            for (int y = first[1]; y <= last[1]; ++y) {
                const double* row = &expected[index_of(window, first[0] - x0, y - y0, z - z0)];
                bench::require_repeating(result + index_of(box_, first[0], y, z), length,
                                         std::vector<double>(row, row + length), heat_tolerance);
            }
        }
    }

    Box box_;
    int steps_;
    std::vector<float> pattern_ = kit::random_floats(bench::pattern_length, 1);
};
