// A walk through the keys from last to first. Only its first tiles have edges or hidden keys, so all others
// get a loop that tests for neither.
#pragma once

#include "strips.cuh"

// Starts to copy a tile that lies wholly inside its matrix.
__device__ __forceinline__ void start_inner_copy(HeadTile& to, const __half* first) {
    constexpr int in_a_row = head_size / 8;  // threads
    const int row = threadIdx.x / in_a_row;
    const int column = threadIdx.x % in_a_row * 8;
#pragma unroll
    for (int down = 0; down < tile; down += threads / in_a_row) {
        kit::cp_async(shifted(to, row, column, down, 0), first + 8 * threadIdx.x + down * head_size);
    }
}

// Keeps the weights that these scores will have within range.
using Rescale = void(StripWork& work, const Scores& scores);

// Adds tile number n to the sums, while the one before it travels.
template <Rescale KeepInRange, bool AtEdge>
__device__ __forceinline__ void add_tile(StripWork& work, StripBuffers& buffers, int n) {
    auto& [keys, values] = buffers.tiles;
    const int here = n & 1;
    kit::cp_async_wait<0>();
    __syncthreads();  // this tile has come, and the other buffers are free
    if (n > 0) {
        start_inner_copy(keys[1 - here], work.head.k.at((n - 1) * tile, 0));
        start_inner_copy(values[1 - here], work.head.v.at((n - 1) * tile, 0));
        kit::cp_async_commit();
    }
    Scores scores = {};
    StripWork::add_scores(scores, buffers, keys[here]);
    if constexpr (AtEdge) {
        work.hide(scores, n * tile);
    }
    KeepInRange(work, scores);
    work.add_values(scores, values[here]);
}

template <Rescale KeepInRange>
__device__ __forceinline__ void add_edges_first(StripWork& work, StripBuffers& buffers) {
    int n = (work.end_of_keys() - 1) / tile;
    kit::start_tile_copy<threads>(buffers.tiles.keys[n & 1], work.head.k, n * tile, 0);
    kit::start_tile_copy<threads>(buffers.tiles.values[n & 1], work.head.v, n * tile, 0);
    kit::cp_async_commit();
    for (; n * tile >= work.end_of_inner_tiles(); --n) {
        add_tile<KeepInRange, true>(work, buffers, n);
    }
    for (; n >= 0; --n) {
        add_tile<KeepInRange, false>(work, buffers, n);
    }
}
