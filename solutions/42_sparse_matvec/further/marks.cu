// Step 3: the set-up searches for nothing. Each row marks the tiles that begin in it, and clears its own y.

#include <kit/ceil_div.hpp>

#include "runs.cuh"
#include "steps.hpp"

namespace runs {

constexpr int rows_a_thread = 4;

// How many tiles begin before `entry`.
__device__ int tiles_before(unsigned entry) {
    return (entry + tile - 1) / tile;
}

// Sets first_rows to `row` from `begin` up to `end`, for every lane. All 32 lanes must call it.
__device__ void mark(int row, int begin, int end, int* first_rows) {
    if (end - begin == 1) {
        first_rows[begin] = row;
    }
    // A long row has thousands of tiles, so the whole warp takes such rows, one after another.
    for (unsigned waiting = __ballot_sync(all_lanes, end - begin > 1); waiting != 0; waiting &= waiting - 1) {
        const int owner = __ffs(waiting) - 1;
        const int its_row = __shfl_sync(all_lanes, row, owner);
        const int its_end = __shfl_sync(all_lanes, end, owner);
        for (int t = __shfl_sync(all_lanes, begin, owner) + threadIdx.x % 32; t < its_end; t += 32) {
            first_rows[t] = its_row;
        }
    }
}

__global__ void mark_tiles(Csr a, int* first_rows, float* y) {
    const int first = blockIdx.x * threads * rows_a_thread + threadIdx.x;
    int begins[rows_a_thread] = {};
    int ends[rows_a_thread] = {};
    for (int k = 0; k < rows_a_thread; ++k) {
        if (const int row = first + k * threads; row < a.rows) {
            begins[k] = __ldg(&a.starts[row]);
            ends[k] = __ldg(&a.starts[row + 1]);
            y[row] = 0;
        }
    }
#pragma unroll
    for (int k = 0; k < rows_a_thread; ++k) {
        mark(first + k * threads, tiles_before(begins[k]), tiles_before(ends[k]), first_rows);
    }
    if (first == 0) {
        first_rows[tiles_before(a.entries)] = a.rows - 1;
    }
}

}  // namespace runs

void sparse_matvec_with_marks(Csr a, const float* x, float* y, int* scratch) {
    if (a.rows > 0) {
        const int blocks = kit::ceil_div(a.rows, runs::threads * runs::rows_a_thread);
        runs::mark_tiles<<<blocks, runs::threads>>>(a, scratch, y);
        add_with_early_starts(a, scratch, x, y);
    }
}
