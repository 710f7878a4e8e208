// Tiles of queries, keys and values, and their two products on the tensor cores. Nothing here needs changing.
//
// Size is 64 or 128: the head size, rounded up. What lies beyond a head's last row or column is zeros.
#pragma once

#include <kit/half_matrix.cuh>
#include <kit/ptx.cuh>

constexpr int tile = 64;                 // a block has this many queries, and takes as many keys at a time
constexpr int threads = tile / 16 * 32;  // a warp has 16 of the queries

// One head's matrices. Each has `length` rows and `size` columns.
struct Head {
    kit::HalfInput q;
    kit::HalfInput k;
    kit::HalfInput v;
    kit::HalfOutput out;
};

// `tile` rows of q, k or v, in shared memory, swizzled as in lesson 34.
template <int Size>
struct alignas(16) Tile {
    static constexpr int rows = tile;
    static constexpr int columns = Size;
    __half elements[rows][columns];

    __device__ __half* at(unsigned row, unsigned column) { return &elements[row][column ^ (row % 8 * 8)]; }
};

// A block's shared memory: tile number n of the keys is in keys[n % 2], and likewise for the values.
template <int Size>
struct Buffers {
    Tile<Size> keys[2];
    Tile<Size> values[2];
};

// A warp's 16 queries, as left factors of mma.sync.
template <int Size>
struct Queries {
    unsigned fragments[Size / 16][4];
};

// This warp's share of the tile of queries that begins at `first_query`. Every thread of the block must call
// this, before for_each_tile().
template <int Size>
__device__ inline Queries<Size> load_queries(Buffers<Size>& buffers, const Head& head, int first_query) {
    Tile<Size>& borrowed = buffers.keys[1];  // for_each_tile() has a barrier before it fills this
    kit::start_tile_copy<threads>(borrowed, head.q, first_query, 0);
    kit::cp_async_commit();
    kit::cp_async_wait<0>();
    __syncthreads();
    const int lane = threadIdx.x % 32;
    Queries<Size> queries;
#pragma unroll
    for (int d = 0; d < Size; d += 16) {
        kit::ldmatrix(queries.fragments[d / 16],
                      borrowed.at(threadIdx.x / 32 * 16 + lane % 16, d + lane / 16 * 8));
    }
    return queries;
}

// Calls work(keys, values, first_key) for each tile that has a key before `end`, in order. The next tile
// travels meanwhile. Every thread of the block must call this, with the same `end`, which is at least 1.
template <int Size, typename Work>
__device__ inline void for_each_tile(Buffers<Size>& buffers, const Head& head, int end, Work work) {
    const int count = (end - 1) / tile + 1;
    const auto start_copies = [&](int n) {
        kit::start_tile_copy<threads>(buffers.keys[n % 2], head.k, n * tile, 0);
        kit::start_tile_copy<threads>(buffers.values[n % 2], head.v, n * tile, 0);
        kit::cp_async_commit();
    };
    start_copies(0);
    for (int n = 0; n < count; ++n) {
        kit::cp_async_wait<0>();
        __syncthreads();
        if (n + 1 < count) {
            start_copies(n + 1);
        }
        work(buffers.keys[n % 2], buffers.values[n % 2], n * tile);
    }
    __syncthreads();  // the buffers are free again
}

// scores += queries x transpose(keys). scores[j] is the patch of 16 x 8 for the keys from 8 * j on.
template <int Size>
__device__ inline void add_scores(float (&scores)[tile / 8][4], const Queries<Size>& queries,
                                  Tile<Size>& keys) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int d = 0; d < Size; d += 16) {
#pragma unroll
        for (int j = 0; j < tile / 8; j += 2) {
            // A row of the keys is a column of the right factor, so this load needs no .trans.
            unsigned pairs[4];
            kit::ldmatrix(pairs, keys.at(8 * j + lane / 16 * 8 + lane % 8, d + lane / 8 % 2 * 8));
            kit::mma_sync(scores[j], queries.fragments[d / 16], pairs[0], pairs[1]);
            kit::mma_sync(scores[j + 1], queries.fragments[d / 16], pairs[2], pairs[3]);
        }
    }
}

// sums += weights x values. The weights lie as the scores do, and are rounded to fp16 on the way. sums[j] is
// the patch of 16 x 8 for the columns from 8 * j on.
template <int Size>
__device__ inline void add_weighted_values(float (&sums)[Size / 8][4], const float (&weights)[tile / 8][4],
                                           Tile<Size>& values) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int key = 0; key < tile; key += 16) {
        // Two patches of sums, side by side, have the layout of one left factor: no weight leaves its lane.
        const auto& left = weights[key / 8];
        const auto& right = weights[key / 8 + 1];
        const unsigned factor[4] = {kit::pack(left[0], left[1]), kit::pack(left[2], left[3]),
                                    kit::pack(right[0], right[1]), kit::pack(right[2], right[3])};
#pragma unroll
        for (int j = 0; j < Size / 8; j += 2) {
            unsigned pairs[4];
            kit::ldmatrix_trans(pairs, values.at(key + lane % 16, 8 * j + lane / 16 * 8));
            kit::mma_sync(sums[j], factor, pairs[0], pairs[1]);
            kit::mma_sync(sums[j + 1], factor, pairs[2], pairs[3]);
        }
    }
}
