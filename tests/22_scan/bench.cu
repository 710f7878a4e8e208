#include <cub/block/block_scan.cuh>

#include <cstddef>
#include <iostream>
#include <utility>

#include <bench/bench.hpp>
#include <kit/buffer.hpp>
#include <kit/device.hpp>

#include "cases.cuh"
#include "scan.hpp"

constexpr int threads = 256;

#ifndef BENCH_ESTIMATE
// One block walks along the array, and carries the sum so far from each piece to the next.
static __global__ void scan_by_one_block(int n, const int* in, int* out) {
    using BlockScan = cub::BlockScan<int, 1024>;
    __shared__ BlockScan::TempStorage storage;
    int carry = 0;
    for (int start = 0; start < n; start += 1024) {
        const int i = start + threadIdx.x;
        int before = 0;
        int total = 0;
        BlockScan(storage).ExclusiveSum(i < n ? in[i] : 0, before, total);
        if (i < n) {
            out[i] = carry + before;
        }
        carry += total;
        __syncthreads();  // the next piece uses the same storage
    }
}
#endif

static __global__ void add_from_the_left(int n, int distance, const int* in, int* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = in[i] + (i >= distance ? in[i - distance] : 0);
    }
}

static __global__ void shift_right(int n, const int* in, int* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = i > 0 ? in[i - 1] : 0;
    }
}

// The warp's method on the whole array, with a launch for each distance. `spare` has room for 2n ints.
static void scan_by_doubling(int n, const int* in, int* out, int* spare) {
    const int blocks = kit::ceil_div(n, threads);
    int* next = spare;
    int* other = spare + n;
    for (int distance = 1; distance < n; distance *= 2) {
        add_from_the_left<<<blocks, threads>>>(n, distance, in, next);
        in = next;
        std::swap(next, other);
    }
    shift_right<<<blocks, threads>>>(n, in, out);
}

void bench::run(Suite& suite) {
    ScanCases cases(ladder_count());
#ifdef BENCH_ESTIMATE
    std::cerr << "note: the step 'one block' is left out: it uses CUB\n";
#else
    cases.measure(suite, ", one block",
                  [](int n, const int* in, int* out, int*) { scan_by_one_block<<<1, 1024>>>(n, in, out); });
#endif
    kit::DeviceBuffer<int> spare(std::size_t{2} * ladder_count());
    cases.measure(suite, ", doubling",
                  [&](int n, const int* in, int* out, int*) { scan_by_doubling(n, in, out, spare.data()); });
    cases.measure(suite, "", exclusive_scan);
}
