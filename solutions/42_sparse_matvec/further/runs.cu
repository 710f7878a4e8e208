// Step 1: a thread adds up a run of eight entries by itself, so there is one search and one scan for eight.

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "runs.cuh"
#include "steps.hpp"

namespace runs {

__global__ void search_for_tiles(Csr a, int tiles, int* first_rows) {
    const int t = blockIdx.x * threads + threadIdx.x;
    if (t <= tiles) {
        first_rows[t] = t < tiles ? row_of(a.starts, t * tile, 0, a.rows - 1) : a.rows - 1;
    }
}

__global__ void multiply_runs(Csr a, const int* __restrict__ first_rows, const float* x, float* y) {
    const int thread = blockIdx.x * threads + threadIdx.x;
    const int t = thread / 32;
    if (t * tile >= a.entries) {
        return;
    }
    const int low = first_rows[t];
    const int high = first_rows[t + 1];
    const Run run = load_run(a, thread * items);
    float factors[items];
    gather(run, x, factors);
    add_run(a, run, factors, row_of(a.starts, run.first, low, high), high, y);
}

}  // namespace runs

void set_up_by_search(Csr a, int* first_rows, float* y) {
    const int tiles = kit::ceil_div(a.entries, runs::tile);
    CUDA_CHECK(cudaMemsetAsync(y, 0, a.rows * sizeof(float)));
    runs::search_for_tiles<<<kit::ceil_div(tiles + 1, runs::threads), runs::threads>>>(a, tiles, first_rows);
}

void sparse_matvec_by_runs(Csr a, const float* x, float* y, int* scratch) {
    set_up_by_search(a, scratch, y);
    if (a.entries > 0) {
        const int blocks = kit::ceil_div(a.entries, runs::threads * runs::items);
        runs::multiply_runs<<<blocks, runs::threads>>>(a, scratch, x, y);
    }
}
