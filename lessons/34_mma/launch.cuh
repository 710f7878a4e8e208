// How the work is divided between blocks and warps, and the launch. Nothing here needs changing.
#pragma once

#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>
#include <kit/half_matrix.cuh>

#include "matmul.hpp"

constexpr int tile = 128;  // a block computes tile x tile elements of c
constexpr int depth = 64;  // and goes along k in slices of this many
constexpr int down = 4;    // a warp computes down x across patches of 16 x 8
constexpr int across = 8;

constexpr int warps_across = tile / (8 * across);
constexpr int threads = 32 * (tile / (16 * down)) * warps_across;

// The first row and column of this block's tile, within c.
__device__ inline int tile_top(const kit::HalfOutput& c) {
    return blockIdx.x / ((c.columns - 1) / tile + 1) * tile;
}
__device__ inline int tile_left(const kit::HalfOutput& c) {
    return blockIdx.x % ((c.columns - 1) / tile + 1) * tile;
}

// The first row and column of this warp's patches, within the tile.
__device__ inline int warp_row() {
    return threadIdx.x / 32 / warps_across * 16 * down;
}
__device__ inline int warp_column() {
    return threadIdx.x / 32 % warps_across * 8 * across;
}

// How many slices it takes to go along k.
__device__ inline int slice_count(const kit::HalfInput& a) {
    return a.columns / depth + (a.columns % depth != 0 ? 1 : 0);
}

// Rounds two sums to fp16, and stores them side by side. `to` is in an even column.
__device__ inline void put_pair(__half* to, float first, float second) {
    *reinterpret_cast<unsigned*>(to) = kit::pack(first, second);
}

using MatmulKernel = void (*)(kit::HalfInput a, kit::HalfInput b, kit::HalfOutput c);

// Launches a block for each tile of c, with this much dynamic shared memory.
inline void launch_tiles(MatmulKernel kernel, std::size_t shared_bytes, int m, int n, int k, const __half* a,
                         const __half* b, __half* c) {
    if (m == 0 || n == 0) {
        return;
    }
    // A kernel gets more than 48 KiB only if it asks. Every card from sm_80 on has 99 KiB to give.
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(shared_bytes)));
    const int blocks = kit::ceil_div(m, tile) * kit::ceil_div(n, tile);
    kernel<<<blocks, threads, shared_bytes>>>(kit::HalfInput{a, m, k}, kit::HalfInput{b, k, n},
                                              kit::HalfOutput{c, m, n});
    CUDA_CHECK(cudaGetLastError());
}
