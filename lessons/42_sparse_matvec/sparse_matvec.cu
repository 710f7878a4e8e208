// Lesson 42: a sparse matrix times a vector. README.md, beside this file, explains the task.
// Check your work with: ./steps check 42

#include <kit/ceil_div.hpp>  // kit::ceil_div(a, b) is a / b, rounded up
#include <kit/error.hpp>

#include "sparse_matvec.hpp"

constexpr int threads = 128;

// TODO: Write a device function that finds the row of an entry, between two given rows.

// TODO: Write a kernel that stores, in scratch, the row in which each block's tile of entries begins.

// TODO: Write a device function in which a warp adds up its products, row by row, and adds the sums to y.

// A thread takes a row, however long that is.
// TODO: Give each block a tile of entries instead.
__global__ void multiply(Csr a, const float* __restrict__ x, float* __restrict__ y) {
    const int row = blockIdx.x * threads + threadIdx.x;
    if (row < a.rows) {
        const int end = a.starts[row + 1];
        float sum = 0;
        for (int entry = a.starts[row]; entry < end; ++entry) {
            sum += a.values[entry] * x[a.columns[entry]];
        }
        y[row] = sum;
    }
}

void sparse_matvec(Csr a, const float* x, float* y, int* scratch) {
    if (a.rows > 0) {
        multiply<<<kit::ceil_div(a.rows, threads), threads>>>(a, x, y);
    }
}
