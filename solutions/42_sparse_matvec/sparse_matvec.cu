#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "sparse_matvec.hpp"

constexpr int threads = 128;
constexpr int items = 4;  // entries a thread
constexpr int tile = threads * items;

// The last row from `low` to `high` that starts at or before `entry`. An empty row starts where the next one
// does, so the search passes over it.
__device__ int row_of(const int* starts, int entry, int low, int high) {
    while (low < high) {
        const int middle = high - (high - low) / 2;  // rounded up, so that `low` moves
        if (starts[middle] <= entry) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// The rows of tile t then lie between first_rows[t] and first_rows[t + 1].
__global__ void find_first_rows(Csr a, int tiles, int* first_rows) {
    const int t = blockIdx.x * threads + threadIdx.x;
    if (t <= tiles) {
        first_rows[t] = t < tiles ? row_of(a.starts, t * tile, 0, a.rows - 1) : a.rows - 1;
    }
}

// A segmented scan, after which the last lane of each row has the row's sum. All 32 lanes must call it.
__device__ void add_to_rows(int row, float sum, float* y) {
    const int lane = threadIdx.x % 32;
    for (int distance = 1; distance < 32; distance *= 2) {
        const float left_sum = __shfl_up_sync(0xffffffff, sum, distance);
        const int left_row = __shfl_up_sync(0xffffffff, row, distance);
        sum += lane >= distance && left_row == row ? left_sum : 0;
    }
    const int right_row = __shfl_down_sync(0xffffffff, row, 1);
    if (lane == 31 || right_row != row) {
        atomicAdd(&y[row], sum);  // other warps may have more of this row
    }
}

__global__ void multiply(Csr a, const int* first_rows, const float* __restrict__ x, float* __restrict__ y) {
    const int low = first_rows[blockIdx.x];
    const int high = first_rows[blockIdx.x + 1];
    const int first = blockIdx.x * tile + threadIdx.x;

    // The products come first, so that all their loads can be under way together.
    float products[items];
    for (int k = 0; k < items; ++k) {
        const int entry = first + k * threads;
        products[k] = entry < a.entries ? a.values[entry] * x[a.columns[entry]] : 0;
    }
    // A lane beyond the last entry still shuffles, and adds its 0 to the last row.
    for (int k = 0; k < items; ++k) {
        add_to_rows(row_of(a.starts, first + k * threads, low, high), products[k], y);
    }
}

void sparse_matvec(Csr a, const float* x, float* y, int* scratch) {
    CUDA_CHECK(cudaMemsetAsync(y, 0, a.rows * sizeof(float)));  // all that an empty row needs
    const int tiles = kit::ceil_div(a.entries, tile);
    if (tiles > 0) {
        find_first_rows<<<kit::ceil_div(tiles + 1, threads), threads>>>(a, tiles, scratch);
        multiply<<<tiles, threads>>>(a, scratch, x, y);
    }
}
