#pragma once

#include <cstddef>

// A sparse matrix in compressed sparse row form (CSR). Row r has the entries from starts[r] up to, but not
// including, starts[r + 1]. A row may be empty, and its columns may come in any order, or more than once.
// The arrays are in device memory, and each is aligned to 16 bytes.
struct Csr {
    int rows;
    int cols;
    int entries;
    const int* starts;    // rows + 1 of them: the first is 0, the last is `entries`, and they never fall
    const int* columns;   // for each entry, from 0 to cols - 1
    const float* values;  // for each entry
};

// How many ints of working space a product is given.
constexpr std::size_t scratch_ints(int rows, int entries) {
    return static_cast<std::size_t>(rows) + entries / 16 + 1024;
}

// Launches kernels that set y[r] to the sum of values[e] * x[columns[e]] over the entries e of row r, which
// is 0 for an empty row. a.rows and a.entries may be 0. The caller waits for the result.
// All arrays are in device memory and do not overlap. a and x are left as they were. At first y and scratch,
// which has scratch_ints(a.rows, a.entries) elements, hold nothing in particular.
void sparse_matvec(Csr a, const float* x, float* y, int* scratch);
