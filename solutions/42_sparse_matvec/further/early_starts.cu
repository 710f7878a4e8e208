// Step 2: a warp loads the starts of its rows in one request, while its entries are still on their way.

#include <kit/ceil_div.hpp>

#include "runs.cuh"
#include "steps.hpp"

namespace runs {

// How many of the first 31 lanes hold an `end` that is at or before `entry`: a binary search across the warp.
__device__ int rows_ended(int end, int entry) {
    int count = 0;
    for (int step = 16; step > 0; step /= 2) {
        count += __shfl_sync(all_lanes, end, count + step - 1) <= entry ? step : 0;
    }
    return count;
}

__global__ void multiply_with_early_starts(Csr a, const int* __restrict__ first_rows, const float* x,
                                           float* y) {
    const int thread = blockIdx.x * threads + threadIdx.x;
    const int t = thread / 32;
    if (t * tile >= a.entries) {
        return;
    }
    const int low = first_rows[t];
    const int high = first_rows[t + 1];
    const Run run = load_run(a, thread * items);
    const int end = __ldg(&a.starts[low + min(thread % 32, high - low) + 1]);
    float factors[items];
    gather(run, x, factors);

    const int ended = min(rows_ended(end, run.first), high - low);
    const int row = ended < 31 ? low + ended : row_of(a.starts, run.first, low + ended, high);
    add_run(a, run, factors, row, high, y);
}

}  // namespace runs

void add_with_early_starts(Csr a, const int* first_rows, const float* x, float* y) {
    if (a.entries > 0) {
        const int blocks = kit::ceil_div(a.entries, runs::threads * runs::items);
        runs::multiply_with_early_starts<<<blocks, runs::threads>>>(a, first_rows, x, y);
    }
}

void sparse_matvec_with_early_starts(Csr a, const float* x, float* y, int* scratch) {
    set_up_by_search(a, scratch, y);
    add_with_early_starts(a, scratch, x, y);
}
