// Versions of matmul_bias() for Hopper (compute capability 9.0) alone. Each hands what it was not made for to
// the lesson's own kernel.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "matmul_bias.hpp"

// For one large pair of matrices, with no bias. Each has one more idea than the last.
void matmul_warpgroups(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream);
void matmul_tma(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                cudaStream_t stream);
void matmul_specialised(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                        cudaStream_t stream);
void matmul_persistent(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream);

// The ladder goes on with clusters. These hand a product with a short k to matmul_persistent().
void matmul_multicast(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream);
void matmul_held_sums(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream);
void matmul_winding(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                    cudaStream_t stream);
void matmul_staggered(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream);
void matmul_head_start(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream);

// For batches of small matrices with k up to 512.
void matmul_bias_small(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream);
