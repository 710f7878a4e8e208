// The benchmark's steps on the way to the solution. They move one element at a time.
#pragma once

#include <cstddef>

#include "block_sum.cuh"
#include "rmsnorm.hpp"

namespace rungs {

constexpr int cols = 4096;
constexpr int threads = 256;

// In every kernel a block takes a row. `function` gets an element's index and its column.
template <typename Function>
static __device__ void for_my_elements(Function function) {
    for (size_t col = threadIdx.x; col < cols; col += threads) {
        function(static_cast<size_t>(blockIdx.x) * cols + col, col);
    }
}

static __device__ bf16 sum_of(bf16 a, bf16 b) {
    return __float2bfloat16(__bfloat162float(a) + __bfloat162float(b));
}

static __device__ float square_of(bf16 value) {
    return __bfloat162float(value) * __bfloat162float(value);
}

static __device__ bf16 scaled(bf16 value, float scale, bf16 weight) {
    return __float2bfloat16(__bfloat162float(value) * scale * __bfloat162float(weight));
}

static __global__ void add(const bf16* __restrict__ x, bf16* __restrict__ residual) {
    for_my_elements([&](size_t i, size_t) { residual[i] = sum_of(residual[i], x[i]); });
}

static __global__ void normalise(const bf16* __restrict__ residual, const bf16* __restrict__ weight,
                                 float epsilon, bf16* __restrict__ out) {
    float squares = 0;
    for_my_elements([&](size_t i, size_t) { squares += square_of(residual[i]); });
    const float scale = rsqrtf(block_sum(squares) / cols + epsilon);
    for_my_elements([&](size_t i, size_t col) { out[i] = scaled(residual[i], scale, weight[col]); });
}

static __global__ void fused(const bf16* __restrict__ x, bf16* __restrict__ residual,
                             const bf16* __restrict__ weight, float epsilon, bf16* __restrict__ out) {
    __shared__ bf16 row[cols];
    float squares = 0;
    for_my_elements([&](size_t i, size_t col) {
        const bf16 sum = sum_of(residual[i], x[i]);
        residual[i] = sum;
        row[col] = sum;
        squares += square_of(sum);
    });
    const float scale = rsqrtf(block_sum(squares) / cols + epsilon);
    for_my_elements([&](size_t i, size_t col) { out[i] = scaled(row[col], scale, weight[col]); });
}

// The starter, with its sum in a float.
inline void two_kernels(int rows, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                        bf16* out) {
    add<<<rows, threads>>>(x, residual);
    normalise<<<rows, threads>>>(residual, weight, epsilon, out);
}

inline void one_kernel(int rows, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                       bf16* out) {
    fused<<<rows, threads>>>(x, residual, weight, epsilon, out);
}

}  // namespace rungs
