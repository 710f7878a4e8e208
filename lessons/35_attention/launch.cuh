// Gives each block its head and its queries, and launches the grid. Nothing here needs changing.
#pragma once

#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "attention.hpp"
#include "plain_attention.hpp"
#include "tiles.cuh"

// Computes the `tile` rows of head.out from `first_query` on.
template <int Size>
using TileFunction = void(Buffers<Size>& buffers, const Head& head, Mask mask, int first_query);

// The bounds leave registers for three blocks on a multiprocessor, so that one can use the tensor cores while
// another works out its softmax.
template <int Size, TileFunction<Size> Attend>
__global__ void __launch_bounds__(threads, 3)
    attention_kernel(AttentionShape shape, Mask mask, const __half* q, const __half* k, const __half* v,
                     __half* out) {
    extern __shared__ uint4 attention_memory[];
    const int length = shape.length;
    const int size = shape.size;
    const int tiles = (length - 1) / tile + 1;
    const std::size_t start = std::size_t{blockIdx.x / tiles} * length * size;
    const Head head{{q + start, length, size},
                    {k + start, length, size},
                    {v + start, length, size},
                    {out + start, length, size}};
    // Under a causal mask a head's last queries have the most work, so they go first.
    const int first_query = (tiles - 1 - blockIdx.x % tiles) * tile;
    Attend(*reinterpret_cast<Buffers<Size>*>(attention_memory), head, mask, first_query);
}

template <int Size, TileFunction<Size> Attend>
void launch_tiles(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                  __half* out, cudaStream_t stream) {
    const auto kernel = attention_kernel<Size, Attend>;
    constexpr int shared_bytes = sizeof(Buffers<Size>);
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    const int blocks = shape.batch * shape.heads * kit::ceil_div(shape.length, tile);
    kernel<<<blocks, threads, shared_bytes, stream>>>(shape, mask, q, k, v, out);
    CUDA_CHECK(cudaGetLastError());
}

// The sums of a head beyond 128 would crowd a warp's registers, so it gets a slow kernel.
template <TileFunction<64> UpTo64, TileFunction<128> UpTo128>
void launch_by_size(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                    __half* out, cudaStream_t stream) {
    if (shape.batch == 0 || shape.heads == 0 || shape.length == 0 || shape.size == 0) {
        return;
    }
    if (shape.size <= 64) {
        launch_tiles<64, UpTo64>(shape, mask, q, k, v, out, stream);
    } else if (shape.size <= 128) {
        launch_tiles<128, UpTo128>(shape, mask, q, k, v, out, stream);
    } else {
        plain_attention(shape, mask, q, k, v, out, stream);
    }
}
