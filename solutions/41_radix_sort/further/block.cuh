// What the kernels of all steps have in common.
#pragma once

#include "sort.hpp"

namespace sweep {

constexpr int passes = 32 / digit_bits;
constexpr int threads = radix;  // so thread d can look after digit d
constexpr int warps = threads / 32;
constexpr unsigned all_lanes = 0xffffffff;

// digit_of() in one instruction: it picks byte `pass` of the key, and three bytes of the 0.
__device__ inline unsigned byte_of(unsigned key, unsigned pass) {
    return __byte_perm(key, 0, 0x4440 + pass);
}

// The sum of `value` over the threads before this one. All of a block's threads must call it, once.
__device__ inline int block_scan(int value) {
    __shared__ int warp_totals[warps];
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    int sum = value;
    for (int distance = 1; distance < 32; distance *= 2) {
        const int left = __shfl_up_sync(all_lanes, sum, distance);
        sum += lane >= distance ? left : 0;
    }
    if (lane == 31) {
        warp_totals[warp] = sum;
    }
    __syncthreads();
    for (int other = 0; other < warps; ++other) {
        sum += other < warp ? warp_totals[other] : 0;
    }
    return sum - value;
}

}  // namespace sweep
