// Step 9: a block's first slice starts on its way to the L2 cache while the barriers are still being set up.
#pragma once

#include "staggered.cuh"

// Needs no shared memory and no barrier, and nobody learns when it is done.
__device__ inline void prefetch_box(const CUtensorMap& map, Corner corner) {
    asm volatile("cp.async.bulk.prefetch.tensor.3d.L2.global [%0, {%1, %2, %3}];" ::"l"(&map),
                 "r"(corner.column), "r"(corner.row), "r"(corner.matrix));
}

struct HeadStart : Staggered {
    __device__ static void start(const Problem& problem) {
        if (threadIdx.x == 0) {
            prefetch_map(problem.inputs.a);
            prefetch_map(problem.inputs.b);
            const Corner tile = job(problem.tiles, static_cast<int>(blockIdx.x)).tile;
            prefetch_box(problem.inputs.a, {tile.row, 0});
            for (int own = 0; own < own_b_boxes; ++own) {
                const int box = rank_in_cluster() * own_b_boxes + own;
                prefetch_box(problem.inputs.b, {0, tile.column + box * box_columns});
            }
            prefetch_map(problem.c);
        }
    }
};
