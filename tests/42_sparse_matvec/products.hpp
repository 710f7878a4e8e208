// Calls a sparse product once, on a matrix of a given shape, and says which row is wrong.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/random.hpp>

#include "reference.hpp"
#include "sparse_matvec.hpp"

using Product = std::function<void(Csr a, const float* x, float* y, int* scratch)>;

struct Shape {
    std::string name;          // follows "with"
    std::vector<int> lengths;  // of the rows

    [[nodiscard]] int rows() const { return static_cast<int>(lengths.size()); }
    [[nodiscard]] int entries() const { return std::accumulate(lengths.begin(), lengths.end(), 0); }
    [[nodiscard]] std::string situation() const { return "with " + name; }
};

inline Shape equal_rows(int rows, int length) {
    return {std::to_string(rows) + (rows == 1 ? " row" : " rows") + " of length " + std::to_string(length),
            std::vector<int>(rows, length)};
}

inline Shape random_rows(int rows, int shortest, int longest) {
    return {std::to_string(rows) + " rows of length " + std::to_string(shortest) + " to " +
                std::to_string(longest),
            kit::random_ints(rows, check::seed() + rows, shortest, longest + 1)};
}

// Nine tenths of the entries, or more, lie in one row.
inline Shape one_long_row(int length) {
    Shape shape = random_rows(length / 200, 0, 40);
    shape.name = "one row of length " + std::to_string(length) + " among short ones";
    shape.lengths[shape.rows() / 3] = length;
    return shape;
}

// A short run at each end, and the long one in the middle.
inline Shape empty_run(int length, int other_rows) {
    Shape shape = random_rows(other_rows, 1, 40);
    shape.name = "a run of " + std::to_string(length) + " empty rows";
    shape.lengths.insert(shape.lengths.begin() + other_rows / 2, length, 0);
    shape.lengths.insert(shape.lengths.begin(), 300, 0);
    shape.lengths.insert(shape.lengths.end(), 300, 0);
    return shape;
}

// No product is near 0, so that one which is lost or doubled shows even in a long row.
inline std::vector<float> random_factors(int count, unsigned seed) {
    std::vector<float> factors = kit::random_floats(count, seed, -0.5F, 0.5F);
    for (float& factor : factors) {
        factor += std::copysign(0.5F, factor);
    }
    return factors;
}

inline void require_multiplies(const Shape& shape, int cols, const Product& product = sparse_matvec) {
    const std::string situation = shape.situation();
    const int rows = shape.rows();
    const int entries = shape.entries();
    std::vector<int> starts(rows + 1);
    std::partial_sum(shape.lengths.begin(), shape.lengths.end(), starts.begin() + 1);
    const std::vector<int> columns = kit::random_ints(entries, check::seed() + 1, 0, cols);
    const std::vector<float> values = random_factors(entries, check::seed() + 2);
    const std::vector<float> x = random_factors(cols, check::seed() + 3);

    check::DeviceArray<int> device_starts("a.starts", starts);
    check::DeviceArray<int> device_columns("a.columns", columns);
    check::DeviceArray<float> device_values("a.values", values);
    check::DeviceArray<float> device_x("x", x);
    check::DeviceArray<float> y("y", check::poisoned<float>(rows));
    check::DeviceArray<int> scratch("scratch", check::poisoned<int>(scratch_ints(rows, entries)));
    product({rows, cols, entries, device_starts.data(), device_columns.data(), device_values.data()},
            device_x.data(), y.data(), scratch.data());
    check::require_no_cuda_error(situation);
    static_cast<void>(scratch.values());  // looks for writes beyond its ends
    check::require_unchanged(situation, "a.starts", device_starts.values(), starts);
    check::require_unchanged(situation, "a.columns", device_columns.values(), columns);
    check::require_unchanged(situation, "a.values", device_values.values(), values);
    check::require_unchanged(situation, "x", device_x.values(), x);

    const std::vector<float> results = y.values();
    const std::vector<double> expected = reference_product(starts, columns, values, x);
    if (const auto row = first_wrong_row(starts, results, expected)) {
        const bool blank = std::isnan(results[*row]);
        check::require(
            false,
            situation + ", y[" + std::to_string(*row) + "] is " + check::number(results[*row]) +
                " but should be " + check::number(expected[*row]) + ".\nThat row " +
                (shape.lengths[*row] == 0 ? "is empty."
                                          : "has the entries " + std::to_string(starts[*row]) + " to " +
                                                std::to_string(starts[*row + 1] - 1) + ".") +
                (blank ? " The check fills y with NaN first, and a NaN stays when something is added to it."
                       : ""),
            blank ? check::not_written : check::wrong_values);
    }
}

// The plain shapes come first and the edges last, so that a student meets the most basic mistake first.
inline void require_multiplies_any_shape(const Product& product) {
    for (const Shape& shape :
         {equal_rows(64, 32), random_rows(257, 1, 40), random_rows(1031, 0, 3), random_rows(13, 200, 900),
          equal_rows(3, 1024), one_long_row(9001), empty_run(5003, 101), equal_rows(1, 31), equal_rows(1, 1),
          equal_rows(31, 0), equal_rows(0, 0)}) {
        require_multiplies(shape, 1009, product);
    }
}
