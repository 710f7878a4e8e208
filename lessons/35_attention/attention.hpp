#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>

// There are batch x heads problems, each of `length` tokens with `size` numbers. Any of these may be 0, and
// none need be a multiple of anything.
struct AttentionShape {
    int batch;
    int heads;
    int length;
    int size;
};

// Which keys a query sees: all, or only those up to its own position.
enum class Mask : std::uint8_t { none, causal };

// out = softmax(q x transpose(k) / sqrt(size)) x v, for each head, with the softmax along each row.
// All four arrays are [batch, heads, length, size], in device memory. Each begins at a multiple of 16 bytes,
// as those from cudaMalloc do. The work goes into `stream`, and the caller waits for it.
void attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
               __half* out, cudaStream_t stream = nullptr);
