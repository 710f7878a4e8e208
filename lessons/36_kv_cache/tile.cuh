// The shared memory of a block of 32 x warps threads that walks along the cache: a tile of keys and values
// for all, and a little for each warp. Numbers come in pairs of neighbours, since a head's size is even.
#pragma once

#include <cuda_pipeline.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "kv_cache.hpp"

struct KvTile {
    // A key for each lane, unless heads are so large that those would take more than 30 KiB.
    __host__ __device__ static int rows_for(int size) {
        const int fit = 30 * 1024 / row_bytes(size);
        return fit < 32 ? fit : 32;
    }

    // The launch's dynamic shared memory.
    static int bytes_for(int size, int warps) {
        return rows_for(size) * row_bytes(size) + warps * warp_bytes(size);
    }

    // The most warps that a block may have: 16, for heads of up to 128.
    static int most_warps(int size) {
        if (size < 2 || size % 2 != 0 || size > largest_head_size) {
            throw std::invalid_argument("a head's size must be even, and from 2 to 2048");
        }
        return std::min(16, (48 * 1024 - bytes_for(size, 0)) / warp_bytes(size));
    }

    __device__ explicit KvTile(int size) : pairs(size / 2), rows(rows_for(size)) {
        extern __shared__ float2 tile_memory[];
        query = tile_memory + threadIdx.y * (size + 16);
        sums = query + pairs;
        weights = reinterpret_cast<float*>(sums + pairs);
        keys_ = reinterpret_cast<unsigned*>(tile_memory + blockDim.y * (size + 16));
        values_ = keys_ + rows * key_stride();
    }

    // Fills the first `count` rows. All of the block's threads must make the call, which has the barriers.
    __device__ void load(const __nv_bfloat16* keys, const __nv_bfloat16* values, int count) {
        __syncthreads();  // every warp has finished with the last tile
        for (int pair = threadIdx.x; pair < pairs; pair += 32) {
            for (int row = threadIdx.y; row < count; row += blockDim.y) {
                const int from = 2 * (row * pairs + pair);
                __pipeline_memcpy_async(&keys_[row * key_stride() + pair], &keys[from], 4);
                __pipeline_memcpy_async(&values_[row * pairs + pair], &values[from], 4);
            }
        }
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
    }

    __device__ float2 key(int row, int pair) const { return widen(keys_[row * key_stride() + pair]); }
    __device__ float2 value(int row, int pair) const { return widen(values_[row * pairs + pair]); }

    int pairs;  // in a head
    int rows;   // that the tile has room for

    // These are the warp's own.
    float2* query;   // [pairs]
    float2* sums;    // [pairs]
    float* weights;  // [32]

private:
    __host__ __device__ static int row_bytes(int size) { return 4 * size + 4; }
    static int warp_bytes(int size) { return 8 * (size + 16); }

    // A bf16 is the upper half of a float.
    __device__ static float2 widen(unsigned pair) {
        return {__uint_as_float(pair << 16), __uint_as_float(pair & 0xffff0000)};
    }

    // Odd, so that lanes which read the same pair of different keys use different banks.
    __device__ int key_stride() const { return pairs | 1; }

    unsigned* keys_;
    unsigned* values_;
};

// Reductions over a warp, which give the result to every lane.
inline __device__ float max_of_lanes(float x) {
    for (int bit = 1; bit < 32; bit *= 2) {
        x = fmaxf(x, __shfl_xor_sync(0xffffffff, x, bit));
    }
    return x;
}

inline __device__ float sum_of_lanes(float x) {
    for (int bit = 1; bit < 32; bit *= 2) {
        x += __shfl_xor_sync(0xffffffff, x, bit);
    }
    return x;
}
