// Attention in three launches: cuBLAS writes the scores, a kernel turns them into weights, and cuBLAS reads
// those. It takes only the benchmark's shape.
#pragma once

#include <cmath>
#include <cstddef>
#include <cub/block/block_reduce.cuh>

#include <kit/buffer.hpp>
#include <kit/cublas.hpp>

#include "cases.hpp"

namespace scores_in_memory {

constexpr int length = AttentionCases::shape.length;
constexpr int size = AttentionCases::shape.size;
constexpr int heads_at_once = 4;  // the scores of all would take 4 GiB
constexpr int threads = 256;

// A block keeps its row in registers, so it reads each score once.
static __global__ void softmax(const float* scores, __half* weights, Mask mask) {
    using Reduce = cub::BlockReduce<float, threads>;
    __shared__ Reduce::TempStorage storage;
    __shared__ float largest;
    __shared__ float total;
    const std::size_t start = std::size_t{blockIdx.x} * length;
    const unsigned last_seen = mask == Mask::causal ? blockIdx.x % length : length - 1;
    float own[length / threads];
    for (int i = 0; i < length / threads; ++i) {
        const unsigned key = i * threads + threadIdx.x;
        own[i] = key <= last_seen ? scores[start + key] : -INFINITY;
    }
    const float most = Reduce(storage).Reduce(own, [](float x, float y) { return fmaxf(x, y); });
    if (threadIdx.x == 0) {
        largest = most;
    }
    __syncthreads();
    for (float& value : own) {
        value = __expf(value - largest);
    }
    const float sum = Reduce(storage).Sum(own);
    if (threadIdx.x == 0) {
        total = sum;
    }
    __syncthreads();
    const float share = 1 / total;
    for (int i = 0; i < length / threads; ++i) {
        weights[start + i * threads + threadIdx.x] = __float2half(own[i] * share);
    }
}

class Attention {
public:
    // cuBLAS is column-major, so it sees each matrix transposed, and the right factor goes first.
    void operator()(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                    __half* out, cudaStream_t /*stream*/) {
        const float scale = 1 / std::sqrt(static_cast<float>(size));
        const float one = 1;
        const float zero = 0;
        for (int head = 0; head < shape.batch * shape.heads; head += heads_at_once) {
            const std::size_t start = head * of_head;
            CUBLAS_CHECK(cublasGemmStridedBatchedEx(
                handle_.get(), CUBLAS_OP_T, CUBLAS_OP_N, length, length, size, &scale, k + start, CUDA_R_16F,
                size, of_head, q + start, CUDA_R_16F, size, of_head, &zero, scores_.data(), CUDA_R_32F,
                length, pairs, heads_at_once, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
            softmax<<<heads_at_once * length, threads>>>(scores_.data(), weights_.data(), mask);
            CUBLAS_CHECK(cublasGemmStridedBatchedEx(
                handle_.get(), CUBLAS_OP_N, CUBLAS_OP_N, size, length, length, &one, v + start, CUDA_R_16F,
                size, of_head, weights_.data(), CUDA_R_16F, length, pairs, &zero, out + start, CUDA_R_16F,
                size, of_head, heads_at_once, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
        }
    }

private:
    static constexpr std::size_t of_head = std::size_t{length} * size;
    static constexpr std::size_t pairs = std::size_t{length} * length;

    kit::CublasHandle handle_;
    kit::DeviceBuffer<float> scores_{heads_at_once * pairs};
    kit::DeviceBuffer<__half> weights_{heads_at_once * pairs};
};

}  // namespace scores_in_memory
