// The solution's three pipelines unfused: an array stands wherever the solution has an iterator. The arrays
// are allocated beforehand, so that the difference in time is that of the passes alone.
#pragma once

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cmath>

#include "summary.hpp"

namespace unfused {

inline double squared_error(int n, const float* degrees, const float* forecast, double* squares) {
    thrust::transform(thrust::device, degrees, degrees + n, forecast, squares,
                      [] __host__ __device__(float measured, float expected) {
                          const double miss = measured - expected;
                          return miss * miss;
                      });
    return thrust::reduce(thrust::device, squares, squares + n, 0.0);
}

inline void list_frosts(int n, const float* degrees, int* positions, int* indices) {
    thrust::sequence(thrust::device, indices, indices + n);
    thrust::copy_if(thrust::device, indices, indices + n, degrees, positions,
                    [] __host__ __device__(float value) { return value < 0; });
}

inline void summarise(int n, int* stations, float* degrees, Summary* summaries, Summary* singles, int* keys) {
    thrust::sort_by_key(thrust::device, stations, stations + n, degrees);
    thrust::transform(thrust::device, stations, stations + n, degrees, singles,
                      [] __host__ __device__(int station, float x) { return Summary{station, 1, x, x, x}; });
    const auto merge = [] __host__ __device__(const Summary& a, const Summary& b) {
        return Summary{a.station, a.count + b.count, fminf(a.low, b.low), fmaxf(a.high, b.high),
                       a.sum + b.sum};
    };
    thrust::reduce_by_key(thrust::device, stations, stations + n, singles, keys, summaries,
                          thrust::equal_to<int>{}, merge);
}

}  // namespace unfused
