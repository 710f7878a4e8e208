// Step 8: the warpgroups end a tile one after the other. While one rounds or sends its sums, the other has
// the tensor cores to itself, and is enough to keep them busy.
#pragma once

#include "winding.cuh"

struct Staggered : Winding {
    __device__ void make(Warp& warp, Corner corner) {
        // How many slices the first warpgroup gets ahead. The second keeps one more stage while it waits, and
        // another is left for the next tile's first slice, if there is one.
        const int lead = SharedRing::stages - (warp.at_last_tile ? 1 : 2);
        Sums sums = {};
        const int left = multiply_and_send(warp, sums);
        warp.multiply(sums, left - lead);
        // Barrier 0 is that of __syncthreads(). At barrier 1, bar.sync waits, and bar.arrive only counts.
        if (warp.group() == 1) {
            asm volatile("bar.sync 1, %0;" ::"n"(multiplying_threads) : "memory");
        }
        warp.multiply(sums, lead);
        if (warp.group() == 0) {
            asm volatile("bar.arrive 1, %0;" ::"n"(multiplying_threads) : "memory");
        }
        hold(sums, corner);
    }
};
