// The step of the benchmark's ladder that comes before the solution. It would give the answer away.
#pragma once

#include <kit/ceil_div.hpp>

#include "scan.hpp"
#include "sort.hpp"

namespace rungs {

constexpr int threads = radix;
constexpr int warps = threads / 32;
constexpr int items = 16;
constexpr int tile = threads * items;

// With no `starts`, it fills the table of counts. With them, it finds the same places as the solution, but
// writes each key to out at once, and not by way of a sorted tile.
__global__ void count_or_move(int n, int shift, const unsigned* __restrict__ in, int* counts,
                              const int* starts, unsigned* __restrict__ out) {
    __shared__ int next[warps][radix];
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    const int first = blockIdx.x * tile + warp * 32 * items + lane;
    unsigned keys[items];
    for (int row = 0; row < items; ++row) {
        keys[row] = first + 32 * row < n ? in[first + 32 * row] : 0xffffffff;
    }
    for (auto& of_warp : next) {
        of_warp[threadIdx.x] = 0;
    }
    __syncthreads();
    for (const unsigned key : keys) {
        atomicAdd(&next[warp][digit_of(key, shift)], 1);
    }
    __syncthreads();

    const int entry = threadIdx.x * gridDim.x + blockIdx.x;
    int sum = starts != nullptr ? starts[entry] : 0;
    for (auto& of_warp : next) {
        const int count = of_warp[threadIdx.x];
        of_warp[threadIdx.x] = sum;
        sum += count;
    }
    if (starts == nullptr) {
        counts[entry] = sum;
        return;
    }
    __syncthreads();

    for (const unsigned key : keys) {
        const int digit = digit_of(key, shift);
        const unsigned peers = __match_any_sync(0xffffffff, digit);
        const int place = next[warp][digit] + __popc(peers & ((1U << lane) - 1));
        __syncwarp();
        if (peers >> lane == 1) {
            next[warp][digit] = place + 1;
        }
        __syncwarp();
        if (place < n) {
            out[place] = key;
        }
    }
}

inline void sort_straight_to_out(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    const int tiles = kit::ceil_div(n, tile);
    const int entries = radix * tiles;
    int* starts = scratch + entries;
    for (int shift = 0; shift < 32; shift += digit_bits) {
        unsigned* to = shift % 16 == 0 ? spare : out;
        count_or_move<<<tiles, threads>>>(n, shift, in, scratch, nullptr, nullptr);
        exclusive_scan(entries, scratch, starts, starts + entries);
        count_or_move<<<tiles, threads>>>(n, shift, in, nullptr, starts, to);
        in = to;
    }
}

}  // namespace rungs
