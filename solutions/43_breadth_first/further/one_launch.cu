// Step 1: the loop over the levels moves into the kernel.

#include <cooperative_groups.h>

#include "steps.hpp"
#include "whole_grid.cuh"

namespace cg = cooperative_groups;
using namespace whole_grid;

namespace {

__device__ void append(int* frontier, unsigned* size, int vertex) {
    const cg::coalesced_group winners = cg::coalesced_threads();
    unsigned first = 0;
    if (winners.thread_rank() == 0) {
        first = atomicAdd(size, winners.size());
    }
    frontier[winners.shfl(first, 0) + winners.thread_rank()] = vertex;
}

__global__ void __launch_bounds__(threads)
    all_levels(Graph graph, int source, unsigned* levels, Sizes* sizes, int* frontier) {
    const cg::grid_group grid = cg::this_grid();
    const auto tile = cg::tiled_partition<tile_size>(cg::this_thread_block());
    // Neighbouring entries go to different blocks, so that a small frontier has all multiprocessors too.
    const unsigned own_tile = tile.meta_group_rank() * gridDim.x + blockIdx.x;
    const unsigned tiles = tile.meta_group_size() * gridDim.x;
    if (grid.thread_rank() == 0) {
        levels[source] = 0;
        frontier[0] = source;
        *sizes = {{1, 0, 0}};
    }
    for (unsigned level = 0;; ++level) {
        grid.sync();  // this level's frontier is whole
        const unsigned count = sizes->of(level);
        if (count == 0) {
            return;  // every thread reads the same count, so none is left at the barrier
        }
        if (grid.thread_rank() == 0) {
            sizes->of(level + 2) = 0;
        }
        for (unsigned i = own_tile; i < count; i += tiles) {
            const int vertex = frontier[i];
            const unsigned row_end = graph.starts[vertex + 1];
            for (unsigned e = graph.starts[vertex] + tile.thread_rank(); e < row_end; e += tile_size) {
                const int other = graph.neighbours[e];
                if (claim(&levels[other], level + 1)) {
                    append(frontier + count, &sizes->of(level + 1), other);
                }
            }
        }
        frontier += count;
    }
}

constexpr std::size_t ints_before_queue = sizeof(Sizes) / sizeof(int);

}  // namespace

std::size_t one_launch_scratch_ints(Graph graph) {
    return ints_before_queue + graph.vertices;
}

void search_in_one_launch(Graph graph, int source, unsigned* levels, int* scratch) {
    CUDA_CHECK(cudaMemsetAsync(levels, 0xFF, graph.vertices * sizeof(unsigned)));
    launch(all_levels, graph, source, levels, reinterpret_cast<Sizes*>(scratch), scratch + ints_before_queue);
}
