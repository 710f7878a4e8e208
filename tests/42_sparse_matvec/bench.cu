#include <bench/bench.hpp>
#include <kit/ceil_div.hpp>

#include "cases.cuh"
#include "sparse_matvec.hpp"

constexpr int threads = 256;

// Each row goes to `lanes` neighbouring lanes.
template <int lanes>
static __global__ void multiply_rows(Csr a, const float* __restrict__ x, float* __restrict__ y) {
    const int row = (blockIdx.x * threads + threadIdx.x) / lanes;
    float part = 0;
    if (row < a.rows) {
        const int end = a.starts[row + 1];
        for (int e = a.starts[row] + threadIdx.x % lanes; e < end; e += lanes) {
            part += a.values[e] * x[a.columns[e]];
        }
    }
    for (int step = lanes / 2; step > 0; step /= 2) {
        part += __shfl_down_sync(0xffffffff, part, step);
    }
    if (row < a.rows && threadIdx.x % lanes == 0) {
        y[row] = part;
    }
}

template <int lanes>
static void by_rows(Csr a, const float* x, float* y, int*) {
    multiply_rows<lanes><<<kit::ceil_div(a.rows, threads / lanes), threads>>>(a, x, y);
}

void bench::run(Suite& suite) {
    for_both_matrices([&](SparseCases& cases) {
        cases.measure(suite, ", a thread a row", by_rows<1>);
        cases.measure(suite, ", a warp a row", by_rows<32>);
        cases.measure(suite, "", sparse_matvec);
    });
}
