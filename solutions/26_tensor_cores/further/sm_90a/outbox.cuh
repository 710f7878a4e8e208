// Results leave through shared memory and the TMA, so that no thread waits for global memory.
#pragma once

#include "tile.cuh"

constexpr int warp_rows = 16;               // a warp's share of its warpgroup's sums
constexpr int box_pairs = box_columns / 4;  // a thread's share of a box of that height

using WarpBox = __half[warp_rows][box_columns];

// A warp fills one box while the TMA takes the other away.
using Outbox = WarpBox[2];

// Has the warp fill box number `box` of the 16 rows that begin at `corner`, and hands it to the TMA.
template <typename Fill>
__device__ void send_box(Outbox& outbox, int box, const CUtensorMap& c, Corner corner, Fill fill) {
    const bool sends = threadIdx.x % 32 == 0;
    auto& out = outbox[box % 2];
    if (sends) {
        wait_for_stores<1>();
    }
    __syncwarp();  // the engine has finished with what this box held
    fill(out);
    show_writes_to_engines();
    __syncwarp();  // the box is whole
    if (sends) {
        store_box(c, {corner.row, corner.column + box * box_columns}, out);
    }
}

// A warp sends its 16 rows, a box at a time.
__device__ inline void send_sums(const Sums& sums, Outbox& outbox, const CUtensorMap& c, Corner corner) {
#pragma unroll
    for (int box = 0; box < b_boxes; ++box) {
        send_box(outbox, box, c, corner, [&](WarpBox& out) {
#pragma unroll
            for (int pair = 0; pair < box_pairs; ++pair) {
                const int row = row_of_pair(pair) % warp_rows;
                const int at = 2 * (box * box_pairs + pair);
                *reinterpret_cast<__half2*>(&out[row][swizzled(row, column_of_pair(pair))]) =
                    __floats2half2_rn(sums[at], sums[at + 1]);
            }
        });
    }
}
