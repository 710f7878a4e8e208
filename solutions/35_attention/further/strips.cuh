// What the steps with mma.sync have in common: each of four warps has two strips of 16 queries.
#pragma once

#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "softmax.cuh"
#include "tiles.cuh"

constexpr int strips = 2;
constexpr int block_queries = strips * tile;

using HeadTile = Tile<head_size>;
using Scores = Strip<tile>[strips];

// 96 KiB. The sums leave no registers for the queries, so those stay here.
struct StripBuffers {
    HeadTile queries[strips];
    Buffers<head_size> tiles;
};

// tile.at(row + down, column + right), for `down` a multiple of 8. The swizzle repeats every 8 rows and 64
// columns. Told so, the compiler keeps four addresses in registers, and reaches all others by constants.
__device__ __forceinline__ __half* shifted(HeadTile& from, int row, int column, int down, int right) {
    return from.at(row, column + right % 64) + down * head_size + right / 64 * 64;
}

// A block's share of the work, and one warp's progress with it.
struct StripWork {
    Head head;
    Mask mask;
    int first_query;
    Softmax softmax[strips] = {};
    Strip<head_size> sums[strips] = {};

    __device__ int first_query_of(int strip) const {
        return first_query + strip * tile + threadIdx.x / 32 * 16;
    }

    // No query of the block sees a key from here on.
    __device__ int end_of_keys() const {
        const int length = head.k.rows;
        return mask == Mask::causal ? first_query + min(block_queries, length - first_query) : length;
    }

    // The tiles before this key are whole, and every query of the block sees all of them.
    __device__ int end_of_inner_tiles() const {
        return mask == Mask::causal ? first_query : head.k.rows / tile * tile;
    }

    // scores += queries x transpose(keys). Each load of keys serves both strips.
    __device__ __forceinline__ static void add_scores(Scores& scores, StripBuffers& buffers, HeadTile& keys) {
        const int lane = threadIdx.x % 32;
        const int query = threadIdx.x / 32 * 16 + lane % 16;
#pragma unroll
        for (int d = 0; d < head_size; d += 16) {
            unsigned queries[strips][4];
#pragma unroll
            for (int s = 0; s < strips; ++s) {
                kit::ldmatrix(queries[s], shifted(buffers.queries[s], query, lane / 16 * 8, 0, d));
            }
#pragma unroll
            for (int j = 0; j < tile / 8; j += 2) {
                unsigned pairs[4];
                kit::ldmatrix(pairs, shifted(keys, lane / 16 * 8 + lane % 8, lane / 8 % 2 * 8, 8 * j, d));
#pragma unroll
                for (int s = 0; s < strips; ++s) {
                    kit::mma_sync(scores[s][j], queries[s], pairs[0], pairs[1]);
                    kit::mma_sync(scores[s][j + 1], queries[s], pairs[2], pairs[3]);
                }
            }
        }
    }

    __device__ __forceinline__ void hide(Scores& scores, int first_key) const {
#pragma unroll
        for (int s = 0; s < strips; ++s) {
            hide_keys(scores[s], first_query_of(s), first_key, head.k.rows, mask);
        }
    }

    // Raises each row's level to its largest score, and shrinks its sums to match.
    __device__ __forceinline__ void rescale(const Scores& scores) {
#pragma unroll
        for (int s = 0; s < strips; ++s) {
            scale_rows(sums[s], softmax[s].raise(Softmax::peaks(scores[s])));
        }
    }

    // Turns the scores into weights, and then sums += weights x values. Each load serves both strips.
    __device__ __forceinline__ void add_values(Scores& scores, HeadTile& values) {
        const int lane = threadIdx.x % 32;
        Factors<tile> weights[strips];
#pragma unroll
        for (int s = 0; s < strips; ++s) {
            softmax[s].weigh(scores[s]);
            round_to_factors(weights[s], scores[s]);
        }
#pragma unroll
        for (int key = 0; key < tile; key += 16) {
#pragma unroll
            for (int j = 0; j < head_size / 8; j += 2) {
                unsigned pairs[4];
                kit::ldmatrix_trans(pairs, shifted(values, lane % 16, lane / 16 * 8, key, 8 * j));
#pragma unroll
                for (int s = 0; s < strips; ++s) {
                    kit::mma_sync(sums[s][j], weights[s][key / 16], pairs[0], pairs[1]);
                    kit::mma_sync(sums[s][j + 1], weights[s][key / 16], pairs[2], pairs[3]);
                }
            }
        }
    }

    __device__ __forceinline__ void write_averages() {
        const int lane = threadIdx.x % 32;
#pragma unroll
        for (int s = 0; s < strips; ++s) {
            scale_rows(sums[s], softmax[s].shares());
            const int row = first_query_of(s) + lane / 4;
#pragma unroll
            for (int j = 0; j < head_size / 8; ++j) {
                kit::write_pair(head.out, row, 8 * j + lane % 4 * 2, sums[s][j][0], sums[s][j][1]);
                kit::write_pair(head.out, row + 8, 8 * j + lane % 4 * 2, sums[s][j][2], sums[s][j][3]);
            }
        }
    }
};

// Keeps the weights that these scores will have within range.
using Rescale = void(StripWork& work, const Scores& scores);

template <Rescale KeepInRange>
__global__ void __launch_bounds__(threads, 2)
    strips_kernel(int length, Mask mask, const __half* q, const __half* k, const __half* v, __half* out) {
    extern __shared__ uint4 strip_memory[];
    auto& buffers = *reinterpret_cast<StripBuffers*>(strip_memory);
    const int blocks = (length - 1) / block_queries + 1;  // of one head; its last queries go first
    const std::size_t start = std::size_t{blockIdx.x / blocks} * length * head_size;
    StripWork work{{{q + start, length, head_size},
                    {k + start, length, head_size},
                    {v + start, length, head_size},
                    {out + start, length, head_size}},
                   mask,
                   static_cast<int>(blocks - 1 - blockIdx.x % blocks) * block_queries};
    for (int s = 0; s < strips; ++s) {
        kit::start_tile_copy<threads>(buffers.queries[s], work.head.q, work.first_query + s * tile, 0);
    }
    // The queries are committed with the first tile of keys, and so arrive with it.
    for_each_tile(buffers.tiles, work.head, work.end_of_keys(),
                  [&](HeadTile& keys, HeadTile& values, int first_key) {
                      Scores scores = {};
                      StripWork::add_scores(scores, buffers, keys);
                      if (first_key >= work.end_of_inner_tiles()) {
                          work.hide(scores, first_key);
                      }
                      KeepInRange(work, scores);
                      work.add_values(scores, values);
                  });
    work.write_averages();
}

template <Rescale KeepInRange>
void launch_strips(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                   __half* out, cudaStream_t stream) {
    if (!suits_steps(shape)) {
        attention(shape, mask, q, k, v, out, stream);
        return;
    }
    const auto kernel = strips_kernel<KeepInRange>;
    constexpr int shared_bytes = sizeof(StripBuffers);
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    const int blocks = shape.batch * shape.heads * kit::ceil_div(shape.length, block_queries);
    kernel<<<blocks, threads, shared_bytes, stream>>>(shape.length, mask, q, k, v, out);
    CUDA_CHECK(cudaGetLastError());
}
