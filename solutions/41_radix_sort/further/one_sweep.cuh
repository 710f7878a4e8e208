// Step 1: a pass is one kernel, which reads each key once. A tile learns its starts by looking back.
// The kernel is a template, and each later step replaces a part of OneSweep.
#pragma once

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "board.cuh"

namespace sweep {

struct OneSweep {
    static constexpr int items = 16;           // keys a thread
    static constexpr int resident_blocks = 4;  // on a multiprocessor, which limits a thread's registers

    // The lanes whose digit is the same as this lane's.
    __device__ static unsigned peers(unsigned digit) { return __match_any_sync(all_lanes, digit); }
};

template <typename Step>
__device__ int claim_place(int* next, unsigned digit) {
    const unsigned lane = threadIdx.x % 32;
    const unsigned peers = Step::peers(digit);
    const int place = next[digit] + __popc(peers & ((1U << lane) - 1));
    __syncwarp();  // all peers have read the counter before it moves on

    if ((peers & (~1U << lane)) == 0) {  // the last of the peers
        next[digit] = place + 1;
    }
    __syncwarp();  // it has moved on before the next row reads it
    return place;
}

// `Whole` promises that the tile has all its keys, which spares a test for each. `in` points to the tile.
template <typename Step, bool Whole>
__device__ void load_keys(int count, const unsigned* in, unsigned (&keys)[Step::items]) {
    const int first = threadIdx.x / 32 * (32 * Step::items) + threadIdx.x % 32;
#pragma unroll
    for (int row = 0; row < Step::items; ++row) {
        keys[row] = Whole || first + 32 * row < count ? in[first + 32 * row] : 0xffffffff;
    }
}

template <typename Step, bool Whole>
__device__ void store_keys(int count, int pass, const unsigned* sorted, const int* offsets, unsigned* out) {
#pragma unroll
    for (int row = 0; row < Step::items; ++row) {
        const int i = row * threads + threadIdx.x;
        if (Whole || i < count) {
            out[i + offsets[byte_of(sorted[i], pass)]] = sorted[i];
        }
    }
}

template <typename Step>
__global__ void __launch_bounds__(threads, Step::resident_blocks)
    sweep_kernel(int n, int pass, const unsigned* __restrict__ in, unsigned* __restrict__ out,
                 Boards boards) {
    constexpr int tile_length = threads * Step::items;
    extern __shared__ unsigned sorted[];
    __shared__ int next[warps][radix];
    __shared__ int offsets[radix];
    __shared__ int ticket;
    const int warp = threadIdx.x / 32;
    const int digit = threadIdx.x;

    // With tickets, all tiles before this one belong to blocks that have started: their posts will come.
    if (threadIdx.x == 0) {
        ticket = atomicAdd(&boards.tickets[pass], 1);
    }
    for (auto& of_warp : next) {
        of_warp[digit] = 0;
    }
    __syncthreads();  // the ticket is there, and the counts are 0
    const int tile = ticket;
    const int count = min(tile_length, n - tile * tile_length);

    unsigned keys[Step::items];
    if (count == tile_length) {
        load_keys<Step, true>(count, in + tile * tile_length, keys);
    } else {
        load_keys<Step, false>(count, in + tile * tile_length, keys);
    }
    // With byte_of() here too, the compiler would keep every digit in a register until it is needed again.
#pragma unroll
    for (int row = 0; row < Step::items; ++row) {  // NOLINT(modernize-loop-convert): nvcc must unroll it
        atomicAdd(&next[warp][digit_of(keys[row], pass * digit_bits)], 1);
    }
    __syncthreads();  // every warp has counted

    // The count is posted as early as can be, and the look-back comes as late as can be, so that few wait.
    const Column column(boards.of_pass(pass));
    int total = 0;
    for (const auto& of_warp : next) {
        total += of_warp[digit];
    }
    column.post(tile, Post::own_count(total));

    const int begin = block_scan(total);
    int place = begin;
    for (auto& of_warp : next) {
        const int keys_of_warp = of_warp[digit];
        of_warp[digit] = place;
        place += keys_of_warp;
    }
    __syncthreads();  // every count has become a place
#pragma unroll
    for (int row = 0; row < Step::items; ++row) {  // NOLINT(modernize-loop-convert): nvcc must unroll it
        sorted[claim_place<Step>(next[warp], byte_of(keys[row], pass))] = keys[row];
    }

    const int start = column.look_back(tile);
    column.post(tile, Post::end(start + total));
    offsets[digit] = start - begin;
    __syncthreads();  // sorted and offsets are complete

    if (count == tile_length) {
        store_keys<Step, true>(count, pass, sorted, offsets, out);
    } else {
        store_keys<Step, false>(count, pass, sorted, offsets, out);
    }
}

template <typename Step>
void sort(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    if (n <= 0) {
        return;
    }
    const int tiles = kit::ceil_div(n, threads * Step::items);
    const int tile_bytes = threads * Step::items * sizeof(unsigned);
    // A block must ask if it is to have more than 48 KiB of shared memory.
    CUDA_CHECK(
        cudaFuncSetAttribute(sweep_kernel<Step>, cudaFuncAttributeMaxDynamicSharedMemorySize, tile_bytes));
    const Boards boards = prepare_boards(n, tiles, in, scratch);
    for (int pass = 0; pass < passes; ++pass) {
        unsigned* to = pass % 2 == 0 ? spare : out;
        sweep_kernel<Step><<<tiles, threads, tile_bytes>>>(n, pass, in, to, boards);
        in = to;
    }
    CUDA_CHECK(cudaGetLastError());
}

}  // namespace sweep
