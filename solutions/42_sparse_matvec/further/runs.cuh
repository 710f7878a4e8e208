// What the steps share: a thread has a run of neighbouring entries, and a warp's runs make a tile.
#pragma once

#include "sparse_matvec.hpp"

namespace runs {

constexpr unsigned all_lanes = 0xffffffff;
constexpr int threads = 128;
constexpr int items = 8;  // entries a thread
constexpr int tile = 32 * items;

// As in the lesson: the last row from `low` to `high` that starts at or before `entry`.
__device__ inline int row_of(const int* starts, int entry, int low, int high) {
    while (low < high) {
        const int middle = high - (high - low) / 2;
        if (__ldg(&starts[middle]) <= entry) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// As in the lesson: a segmented scan, and an atomic from the last lane of each row.
__device__ inline void add_to_rows(int row, float sum, float* y) {
    const int lane = threadIdx.x % 32;
    for (int distance = 1; distance < 32; distance *= 2) {
        const float left_sum = __shfl_up_sync(all_lanes, sum, distance);
        const int left_row = __shfl_up_sync(all_lanes, row, distance);
        sum += lane >= distance && left_row == row ? left_sum : 0;
    }
    const int right_row = __shfl_down_sync(all_lanes, row, 1);
    if (lane == 31 || right_row != row) {
        atomicAdd(&y[row], sum);
    }
}

// A thread's entries. Beyond the end of the matrix they are zeros in column -1.
struct Run {
    int first;
    int columns[items];
    float values[items];
};

// __ldcs tells the caches that these bytes will not be needed again, which leaves more room for x and y.
__device__ inline Run load_run(const Csr& a, int first) {
    Run run{first, {}, {}};
    if (a.entries - first >= items) {
        for (int k = 0; k < items; k += 4) {
            const int4 columns = __ldcs(reinterpret_cast<const int4*>(&a.columns[first + k]));
            const float4 values = __ldcs(reinterpret_cast<const float4*>(&a.values[first + k]));
            memcpy(&run.columns[k], &columns, sizeof(columns));
            memcpy(&run.values[k], &values, sizeof(values));
        }
    } else {
        for (int k = 0; k < items; ++k) {
            run.columns[k] = first + k < a.entries ? a.columns[first + k] : -1;
            run.values[k] = first + k < a.entries ? a.values[first + k] : 0;
        }
    }
    return run;
}

__device__ inline void gather(const Run& run, const float* x, float (&factors)[items]) {
    for (int k = 0; k < items; ++k) {
        factors[k] = run.columns[k] >= 0 ? __ldg(&x[run.columns[k]]) : 0;
    }
}

// Walks along a run that begins in `row` and goes no further than `high`. All 32 lanes must call it.
__device__ inline void add_run(const Csr& a, const Run& run, const float (&factors)[items], int row, int high,
                               float* y) {
    int end = __ldg(&a.starts[row + 1]);
    float sum = 0;
#pragma unroll
    for (int k = 0; k < items; ++k) {
        if (k > 0 && run.first + k == end && end < a.entries) {
            atomicAdd(&y[row], sum);
            sum = 0;
            ++row;
            end = __ldg(&a.starts[row + 1]);
            if (run.first + k == end) {  // an empty row, and there may be millions more
                row = row_of(a.starts, end, row, high);
                end = __ldg(&a.starts[row + 1]);
            }
        }
        sum += run.values[k] * factors[k];
    }
    add_to_rows(row, sum, y);
}

}  // namespace runs
