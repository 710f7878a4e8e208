// Lesson 31: add and normalise, in one kernel. README.md, beside this file, explains the task.
// Check your work with: ./steps check 31

#include "block_sum.cuh"  // block_sum(x)
#include "rmsnorm.hpp"    // bf16, which is __nv_bfloat16

// Later lessons link this file with others. An unnamed namespace keeps its names to itself.
namespace {

constexpr int threads = 256;

// In both kernels, a block takes one row.
__global__ void add(size_t cols, const bf16* __restrict__ x, bf16* __restrict__ residual) {
    x += blockIdx.x * cols;
    residual += blockIdx.x * cols;
    for (size_t i = threadIdx.x; i < cols; i += threads) {
        residual[i] = __float2bfloat16(__bfloat162float(residual[i]) + __bfloat162float(x[i]));
    }
}

__global__ void normalise(size_t cols, const bf16* __restrict__ residual, const bf16* __restrict__ weight,
                          float epsilon, bf16* __restrict__ out) {
    residual += blockIdx.x * cols;
    out += blockIdx.x * cols;
    // TODO: Stage 2. What does this sum make of 256 + 0.9?
    bf16 squares = __float2bfloat16(0);
    for (size_t i = threadIdx.x; i < cols; i += threads) {
        const float value = __bfloat162float(residual[i]);
        squares = __float2bfloat16(__bfloat162float(squares) + value * value);
    }
    const float mean = block_sum(__bfloat162float(squares)) / static_cast<float>(cols);
    const float scale = rsqrtf(mean + epsilon);  // 1 / sqrt
    for (size_t i = threadIdx.x; i < cols; i += threads) {
        out[i] = __float2bfloat16(__bfloat162float(residual[i]) * scale * __bfloat162float(weight[i]));
    }
}

}  // namespace

void add_rmsnorm(int rows, int cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                 bf16* out, cudaStream_t stream) {
    if (rows <= 0 || cols <= 0) {
        return;
    }
    // TODO: Stage 4. Fuse the kernels, and keep the new residual until its scale is known.
    // TODO: Stage 5. Move 8 elements at a time, where the addresses allow it.
    add<<<rows, threads, 0, stream>>>(cols, x, residual);
    normalise<<<rows, threads, 0, stream>>>(cols, residual, weight, epsilon, out);
}
