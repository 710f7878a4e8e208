// The product on the CPU, in double precision, and how far a GPU's result may be from it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <kit/compare.hpp>

inline std::vector<double> reference_product(const std::vector<int>& starts, const std::vector<int>& columns,
                                             const std::vector<float>& values, const std::vector<float>& x) {
    std::vector<double> y(starts.size() - 1);
    for (std::size_t row = 0; row < y.size(); ++row) {
        for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
            y[row] += static_cast<double>(values[entry]) * x[columns[entry]];
        }
    }
    return y;
}

// For values and x between -1 and 1. Each entry may add a little rounding, so an empty row must be exactly 0.
inline std::optional<std::size_t> first_wrong_row(const std::vector<int>& starts, const std::vector<float>& y,
                                                  const std::vector<double>& expected) {
    for (std::size_t row = 0; row < expected.size(); ++row) {
        if (!kit::close(y[row], expected[row], {5e-7 * (starts[row + 1] - starts[row])})) {
            return row;
        }
    }
    return std::nullopt;
}
