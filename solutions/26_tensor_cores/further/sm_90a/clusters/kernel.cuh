// The kernel of steps 5 to 9. Each step is a class that inherits from the one before, and replaces one part:
//
//   start()    what a block does first of all
//   job()      which tile a number stands for
//   make()     how a warp makes its share of a tile
//   finish()   what it does after its last tile
#pragma once

#include "../outbox.cuh"
#include "../steps.hpp"
#include "../tile_order.cuh"
#include "shared_ring.cuh"

// Only whole warpgroups can give up registers, which step 6 needs. So the loading thread has one to itself.
constexpr int block_threads = multiplying_threads + warpgroup_threads;

// Steps 6 and 8 cut a tile's slices into several runs, and none may be empty.
constexpr int fewest_slices = 8;

struct Problem {
    Inputs inputs;
    CUtensorMap c;
    Tiles tiles;
    int slices;  // of each tile
};

struct Shared {
    SharedRing ring;
    alignas(1024) Outbox outboxes[multiplying_warps];
};

// What a multiplying warp works with.
struct Warp {
    const Problem& problem;
    Shared& shared;
    int number;
    unsigned turn = 0;
    bool at_last_tile = false;

    [[nodiscard]] __device__ int group() const { return number / 4; }
    [[nodiscard]] __device__ Outbox& outbox() const { return shared.outboxes[number]; }
    __device__ void multiply(Sums& sums, int slices) { shared.ring.consume(sums, group(), slices, turn); }
};

template <typename Step>
__global__ __cluster_dims__(cluster_blocks)
    __launch_bounds__(block_threads, 1) void cluster_kernel(const __grid_constant__ Problem problem) {
    Step::start(problem);
    auto& shared = dynamic_shared<Shared>();
    shared.ring.init();
    const int first = static_cast<int>(blockIdx.x);
    const int blocks = static_cast<int>(gridDim.x);
    Warp warp{problem, shared, warp_number()};

    // Each thread begins with 168 registers. The loading warpgroup gives most of its own to the other two.
    if (warp.number < multiplying_warps) {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
        Step step;
        for (int number = first; number < problem.tiles.count(); number += blocks) {
            const Corner tile = Step::job(problem.tiles, number).tile;
            warp.at_last_tile = number + blocks >= problem.tiles.count();
            step.make(warp, {tile.row + warp.number * warp_rows, tile.column});
        }
        step.finish(warp);
        wait_for_stores<0>();  // the block's shared memory must outlive them
    } else {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
        if (loads()) {
            unsigned turn = 0;
            for (int number = first; number < problem.tiles.count(); number += blocks) {
                shared.ring.produce(problem.inputs, Step::job(problem.tiles, number), problem.slices, turn);
            }
        }
    }
    meet_cluster();  // neither block ends while the other may still arrive at its barriers
}

template <typename Step>
void launch_clusters(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                     cudaStream_t stream) {
    if (!one_plain_product(sizes, a, b, bias, c) || pieces(sizes.k, slice_depth) < fewest_slices) {
        matmul_persistent(sizes, a, b, bias, c, stream);
        return;
    }
    // With an even number of tiles in each column, a cluster's two always lie one above the other. The lower
    // may be outside c: then the TMA loads zeros for it, and drops its results.
    const Tiles tiles{pieces(sizes.m, cluster_blocks * tile_rows) * cluster_blocks,
                      pieces(sizes.n, tile_columns)};
    const Problem problem{map_inputs(sizes, a, b), map_of(c, 1, sizes.m, sizes.n, warp_rows), tiles,
                          pieces(sizes.k, slice_depth)};
    const auto kernel = cluster_kernel<Step>;
    allow_shared<Shared>(kernel);
    kernel<<<count_blocks(tiles, cluster_blocks), block_threads, sizeof(Shared), stream>>>(problem);
    CUDA_CHECK(cudaGetLastError());
}
