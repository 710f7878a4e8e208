// Eight bf16 in a uint4, and the sums that the stages make of them.
#pragma once

#include "stage.hpp"

constexpr int warps = threads / 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

__device__ inline const uint4* chunks_of(const bf16* values) {
    return reinterpret_cast<const uint4*>(values);
}

// A bf16 is the upper half of a float. `i` should be a constant, after unrolling.
__device__ inline float element(const uint4& chunk, int i) {
    const unsigned words[] = {chunk.x, chunk.y, chunk.z, chunk.w};
    return __uint_as_float(i % 2 == 0 ? words[i / 2] << 16 : words[i / 2] & 0xFFFF0000);
}

__device__ inline float dot(const uint4& a, const uint4& b) {
    float sum = 0;
#pragma unroll
    for (int i = 0; i < chunk_size; ++i) {
        sum += element(a, i) * element(b, i);
    }
    return sum;
}

__device__ inline uint4 times(uint4 a, const uint4& b) {
#pragma unroll
    for (int i = 0; i < chunk_size / 2; ++i) {
        reinterpret_cast<__nv_bfloat162*>(&a)[i] *= reinterpret_cast<const __nv_bfloat162*>(&b)[i];
    }
    return a;
}

// The sum over the `count` lanes that lie `step` apart, for each of them. Both are powers of two.
template <int count, int step = 1>
__device__ float lane_sum(float value) {
#pragma unroll
    for (int distance = step; distance < count * step; distance *= 2) {
        value += __shfl_xor_sync(all_lanes, value, distance);
    }
    return value;
}

// The stages hand their results on through these two, which go past the L1 cache: it does not see what other
// multiprocessors write.
__device__ inline void publish(bf16* place, float value) {
    asm volatile("st.relaxed.gpu.global.b16 [%0], %1;" ::"l"(place),
                 "h"(__bfloat16_as_ushort(__float2bfloat16(value))));
}

__device__ inline uint4 load_published(const uint4* place) {
    uint4 chunk;
    asm volatile("ld.relaxed.gpu.global.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(chunk.x), "=r"(chunk.y), "=r"(chunk.z), "=r"(chunk.w)
                 : "l"(place)
                 : "memory");
    return chunk;
}

// Starts to bring a piece of the next stage's data into the L2 cache: one line for each thread.
__device__ inline void prefetch_ahead(const Stage& stage) {
    const int line = (threadIdx.x / 32 * gridDim.x + blockIdx.x) * 16 + threadIdx.x % 16;
    if (line * 128 < stage.ahead_bytes) {
        const bf16* start = threadIdx.x % 32 < 16 ? stage.ahead[0] : stage.ahead[1];
        asm volatile("prefetch.global.L2 [%0];" ::"l"(start + line * 64));
    }
}
