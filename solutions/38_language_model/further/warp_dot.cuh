// A warp's dot product of bf16. Each lane adds chunks, and lane 0 gets the total.
#pragma once

#include "chunk.cuh"

#if __CUDA_ARCH__ >= 800

// On ordinary cores two chunks cost 24 instructions, most of them to unpack. Lesson 34's mma.sync takes them
// as they are, in two. Four neighbouring lanes hold row g of its one factor and column g of the other, so
// their products meet in element (g, g) of the result. All else that it works out is thrown away.
class WarpDot {
public:
    __device__ void add(const uint4& a, const uint4& b) {
        multiply(upper_, a, b.x, b.z);  // a.x and a.z lie in row g
        multiply(lower_, a, b.y, b.w);  // a.y and a.w in row g + 8
    }

    __device__ float total() const {
        // Lane 4 * g + g / 2 holds column g of both rows. Those are the lanes 0, 4, 9, 13, 18, 22, 27 and 31.
        float sum = threadIdx.x / 4 % 2 == 0 ? upper_[0] + lower_[2] : upper_[1] + lower_[3];
        sum += __shfl_down_sync(all_lanes, sum, 18);
        sum += __shfl_down_sync(all_lanes, sum, 9);
        return sum + __shfl_down_sync(all_lanes, sum, 4);
    }

private:
    __device__ static void multiply(float (&c)[4], const uint4& a, unsigned b0, unsigned b1) {
        asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
    }

    float upper_[4] = {};
    float lower_[4] = {};
};

#else

// The tensor cores of older cards do not know bf16.
class WarpDot {
public:
    __device__ void add(const uint4& a, const uint4& b) { sum_ += dot(a, b); }
    __device__ float total() const { return lane_sum<32>(sum_); }

private:
    float sum_ = 0;
};

#endif
