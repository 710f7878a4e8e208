// The kernel of all the Hopper steps: two warpgroups compute, and one thread of a third loads.
#pragma once

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "pipeline.cuh"

constexpr int computing_threads = 32 * computing_warps;
constexpr int block_threads = computing_threads + warpgroup_threads;

// A *schedule* deals out the tiles of queries. In each round a block draws a ticket, until it gets one beyond
// the last tile. Tickets go head by head, and tile_of() says which of its head's tiles one stands for.
//
// This one has a block for each tile. A head's last queries go first: a causal mask gives them the most work.
struct BlockPerTile {
    static int blocks(const Problem& problem) { return problem.all_tiles; }
    __device__ static unsigned ticket(unsigned round) { return round * gridDim.x + blockIdx.x; }
    __device__ static int tile_of(int place, int head_tiles) { return head_tiles - 1 - place; }
};

using JobFunction = void(Pipeline& pipeline, const Problem& problem, const Job& job);

template <typename Schedule, JobFunction Do>
__device__ __forceinline__ void do_jobs(Pipeline& pipeline, const Problem& problem) {
    unsigned turn = 0;
    for (unsigned round = 0; Schedule::ticket(round) < static_cast<unsigned>(problem.all_tiles); ++round) {
        const int ticket = Schedule::ticket(round);
        const int tile = Schedule::tile_of(ticket % problem.head_tiles, problem.head_tiles);
        const int key_tiles = problem.mask == Mask::causal ? tile + 1 : problem.head_tiles;
        Do(pipeline, problem, {ticket / problem.head_tiles, tile * tile_rows, key_tiles, round, turn});
        turn += key_tiles;
    }
}

template <typename Schedule, JobFunction Compute>
__global__ void __launch_bounds__(block_threads, 1) roles_kernel(const __grid_constant__ Problem problem) {
    extern __shared__ __align__(1024) unsigned char pipeline_memory[];
    auto& pipeline = *reinterpret_cast<Pipeline*>(pipeline_memory);
    if (threadIdx.x == 0) {
        pipeline.queries.init();
        pipeline.keys.init();
        pipeline.values.init();
    }
    __syncthreads();  // the barriers are ready; from here on the two sides meet only at those

    // Each thread begins with 168 registers. The loading warpgroup gives most of its own to the other two.
    if (warp_number() < computing_warps) {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 240;");
        do_jobs<Schedule, Compute>(pipeline, problem);
        wait_for_stores<0>();  // the block's shared memory must outlive them
    } else {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
        if (threadIdx.x == computing_threads) {
            do_jobs<Schedule, load_job>(pipeline, problem);
        }
    }
}

template <typename Schedule, JobFunction Compute>
void launch_roles(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                  __half* out, cudaStream_t stream) {
    if (!suits_steps(shape)) {
        attention(shape, mask, q, k, v, out, stream);
        return;
    }
    const int heads = shape.batch * shape.heads;
    const int head_tiles = kit::ceil_div(shape.length, tile_rows);
    const auto map = [&](const __half* data, int rows) {
        return map_of(data, heads, shape.length, head_size, rows);
    };
    const Problem problem{map(q, tile_rows), map(k, tile_rows), map(v, tile_rows),  map(out, 16),
                          shape.length,      head_tiles,        heads * head_tiles, mask};
    const auto kernel = roles_kernel<Schedule, Compute>;
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Pipeline)));
    kernel<<<Schedule::blocks(problem), block_threads, sizeof(Pipeline), stream>>>(problem);
    CUDA_CHECK(cudaGetLastError());
}
