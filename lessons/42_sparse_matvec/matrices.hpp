// The two square matrices of the program and the benchmark. Both have about 25 entries a row on average.
#pragma once

#include <kit/buffer.hpp>

#include "sparse_matvec.hpp"

constexpr int mean_row_length = 25;

// Owns the arrays that a Csr points to. The values are random, between -1 and 1.
struct SquareMatrix {
    kit::DeviceBuffer<int> starts;
    kit::DeviceBuffer<int> columns;
    kit::DeviceBuffer<float> values;

    [[nodiscard]] Csr csr() const {
        const int rows = static_cast<int>(starts.size()) - 1;
        return {rows, rows, static_cast<int>(values.size()), starts.data(), columns.data(), values.data()};
    }

    // The least that a product must read and write: the matrix, x and y.
    [[nodiscard]] std::size_t product_bytes() const {
        return starts.bytes() + columns.bytes() + values.bytes() + 2 * sizeof(float) * csr().rows;
    }
};

// Row r has the columns from r - 12 to r + 12, as far as they exist.
SquareMatrix banded_matrix(int rows);

// The longest fraction f of the rows holds the fraction f^(1/4) of the entries: a sixteenth holds half.
// The rows come in random order. A row of n entries has a random column in each nth of the matrix's width.
SquareMatrix power_law_matrix(int rows);
