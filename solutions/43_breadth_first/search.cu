#include <cooperative_groups.h>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>
#include <kit/relaxed.cuh>

#include "search.hpp"

namespace cg = cooperative_groups;

constexpr int threads = 256;
constexpr int tile_size = 32;  // the lanes that share the edges of one vertex
constexpr int tiles_per_block = threads / tile_size;

// A vertex joins only once, so one array has room for all frontiers, each behind the one before.
struct Queue {
    int* length;
    int* vertices;
};

// True for just one of all the threads that ever try. The first look spares most of them the atomicCAS.
__device__ bool claim(unsigned* place, unsigned level) {
    return kit::atomic_load(place) == unreached && atomicCAS(place, unreached, level) == unreached;
}

// The lanes that get here together take their slots with one atomic.
__device__ void append(Queue queue, int vertex) {
    const cg::coalesced_group winners = cg::coalesced_threads();
    int first = 0;
    if (winners.thread_rank() == 0) {
        first = atomicAdd(queue.length, static_cast<int>(winners.size()));
    }
    queue.vertices[winners.shfl(first, 0) + winners.thread_rank()] = vertex;
}

__global__ void begin_at(int source, unsigned* levels, Queue queue) {
    levels[source] = 0;
    queue.vertices[0] = source;
    *queue.length = 1;
}

// Gives `level` to all that is new and lies one edge beyond the frontier's `count` vertices.
__global__ void expand(Graph graph, const int* frontier, unsigned count, unsigned level, unsigned* levels,
                       Queue queue) {
    const auto tile = cg::tiled_partition<tile_size>(cg::this_thread_block());
    const unsigned i = blockIdx.x * tiles_per_block + tile.meta_group_rank();
    if (i >= count) {
        return;
    }
    const int vertex = frontier[i];
    const unsigned row_end = graph.starts[vertex + 1];  // unsigned, so that a step past it cannot overflow
    for (unsigned e = graph.starts[vertex] + tile.thread_rank(); e < row_end; e += tile_size) {
        const int other = graph.neighbours[e];
        if (claim(&levels[other], level)) {
            append(queue, other);
        }
    }
}

std::size_t scratch_ints(Graph graph) {
    return std::size_t{1} + graph.vertices;
}

void search(Graph graph, int source, unsigned* levels, int* scratch) {
    const Queue queue{scratch, scratch + 1};
    CUDA_CHECK(cudaMemsetAsync(levels, 0xFF, graph.vertices * sizeof(unsigned)));  // all unreached
    begin_at<<<1, 1>>>(source, levels, queue);
    int begin = 0;  // the frontier is the queue from `begin` up to `end`
    int end = 1;
    for (unsigned level = 1; begin < end; ++level) {
        const int blocks = kit::ceil_div(end - begin, tiles_per_block);
        expand<<<blocks, threads>>>(graph, queue.vertices + begin, end - begin, level, levels, queue);
        begin = end;
        CUDA_CHECK(cudaMemcpy(&end, queue.length, sizeof(int), cudaMemcpyDeviceToHost));
    }
}
