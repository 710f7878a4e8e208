// Tools for finding the largest floats. A block that uses them has one dimension and whole warps, and all of
// its threads must make each call of across_block() and find_bin().
#pragma once

#include <cmath>

// A float's sort key: its bits, changed so that a larger float has a larger key. Adding 0 turns -0 into 0.
inline __device__ unsigned key_of(float x) {
    const unsigned bits = __float_as_uint(x + 0.0f);
    return bits >> 31 == 0 ? bits | 0x80000000 : ~bits;
}

// The way back. Keys below that of -infinity belong to NaNs, and give -infinity too.
inline __device__ float float_of(unsigned key) {
    return fmaxf(__uint_as_float(key >> 31 == 0 ? ~key : key & 0x7fffffff), -INFINITY);
}

// The block's threads share the logits, and call visit(logit) for each that is at least `lowest`. One block
// has too few warps to hide the wait for a load, so a thread starts many loads before it uses the first.
template <typename Visit>
__device__ void for_each_logit(int count, const float* __restrict__ logits, float lowest, Visit visit) {
    constexpr int batch = 16;
    constexpr int warp_batch = 32 * batch;
    for (int turn = threadIdx.x / 32; turn < count / warp_batch; turn += blockDim.x / 32) {
        const float* first = logits + turn * warp_batch + threadIdx.x % 32;
        float loaded[batch];
        float top = -INFINITY;
#pragma unroll
        for (int i = 0; i < batch; ++i) {
            loaded[i] = first[32 * i];
            top = fmaxf(top, loaded[i]);
        }
        if (top < lowest) {
            continue;  // as most batches do, once the search has narrowed
        }
#pragma unroll
        for (const float logit : loaded) {
            if (logit >= lowest) {
                visit(logit);
            }
        }
    }
#pragma unroll 1
    for (int left = count % warp_batch - static_cast<int>(threadIdx.x); left > 0;
         left -= static_cast<int>(blockDim.x)) {
        if (const float logit = logits[count - left]; logit >= lowest) {
            visit(logit);
        }
    }
}

// Lesson 23's reduction, for any type that a shuffle takes. Every thread gets the result.
template <typename T, typename Combine>
__device__ T across_block(T value, T nothing, Combine combine) {
    const auto across_warp = [combine](T x) {
        for (int bit = 1; bit < 32; bit *= 2) {
            x = combine(x, __shfl_xor_sync(0xffffffff, x, bit));
        }
        return x;
    };
    value = across_warp(value);
    if (blockDim.x == 32) {
        return value;
    }
    __shared__ T of_warp[32];
    const unsigned lane = threadIdx.x % 32;
    __syncthreads();  // an earlier call has finished reading of_warp
    if (lane == 0) {
        of_warp[threadIdx.x / 32] = value;
    }
    __syncthreads();
    return across_warp(lane < blockDim.x / 32 ? of_warp[lane] : nothing);
}

struct FoundBin {
    unsigned bin;
    unsigned above;  // the sum of the higher bins
};

// Adds up 256 bins in shared memory from the highest down, and finds the one that brings the sum to `goal`,
// which is at least 1. If none does, it gives bin 0. It has a barrier before it reads, and one after.
inline __device__ FoundBin find_bin(const unsigned* bins, unsigned goal) {
    __shared__ FoundBin found;
    __syncthreads();
    if (threadIdx.x < 32) {
        // Each lane adds up 8 bins, a scan tells it what lies above them, and one lane looks closer.
        const unsigned lane = threadIdx.x;
        unsigned bin = 255 - 8 * lane;
        unsigned own = 0;
        for (unsigned i = 0; i < 8; ++i) {
            own += bins[bin - i];
        }
        unsigned sum = own;
        for (unsigned distance = 1; distance < 32; distance *= 2) {
            const unsigned other = __shfl_up_sync(0xffffffff, sum, distance);
            sum += lane >= distance ? other : 0;
        }
        unsigned above = sum - own;
        if (above < goal && (sum >= goal || lane == 31)) {
            while (bin > 0 && above + bins[bin] < goal) {
                above += bins[bin--];
            }
            found = {bin, above};
        }
    }
    __syncthreads();
    return found;
}
