// The benchmark's steps on the way to the solution: a thread for each vertex of the frontier, and three ways
// to take a slot in the queue.
#pragma once

#include <cooperative_groups.h>

#include <climits>
#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>
#include <kit/relaxed.cuh>

#include "search.hpp"

namespace rungs {

constexpr int threads = 256;

// atomicInc adds 1 too, but nvcc 13.0 leaves it as an atomic for each lane.
struct ByLane {
    __device__ static unsigned slot(unsigned* length) { return atomicInc(length, INT_MAX); }
};

// nvcc turns this into one atomic for the warp.
struct ByCompiler {
    __device__ static unsigned slot(unsigned* length) { return atomicAdd(length, 1); }
};

struct ByGroup {
    __device__ static unsigned slot(unsigned* length) {
        const auto winners = cooperative_groups::coalesced_threads();
        const unsigned first = winners.thread_rank() == 0 ? atomicAdd(length, winners.size()) : 0;
        return winners.shfl(first, 0) + winners.thread_rank();
    }
};

static __global__ void begin_at(int source, unsigned* levels, unsigned* length, int* queue) {
    levels[source] = 0;
    queue[0] = source;
    *length = 1;
}

template <typename Append>
__global__ void expand(Graph graph, unsigned begin, unsigned end, unsigned level, unsigned* levels,
                       unsigned* length, int* queue) {
    const unsigned i = begin + blockIdx.x * threads + threadIdx.x;
    if (i >= end) {
        return;
    }
    const int vertex = queue[i];
    const int row_end = graph.starts[vertex + 1];
    for (int e = graph.starts[vertex]; e < row_end; ++e) {
        const int other = graph.neighbours[e];
        unsigned* place = &levels[other];
        if (kit::atomic_load(place) == unreached && atomicCAS(place, unreached, level) == unreached) {
            queue[Append::slot(length)] = other;
        }
    }
}

inline std::size_t scratch_ints(Graph graph) {
    return std::size_t{1} + graph.vertices;
}

template <typename Append>
void search(Graph graph, int source, unsigned* levels, int* scratch) {
    auto* length = reinterpret_cast<unsigned*>(scratch);
    int* queue = scratch + 1;
    CUDA_CHECK(cudaMemsetAsync(levels, 0xFF, graph.vertices * sizeof(unsigned)));
    begin_at<<<1, 1>>>(source, levels, length, queue);
    unsigned begin = 0;
    unsigned end = 1;
    for (unsigned level = 1; begin < end; ++level) {
        const unsigned blocks = kit::ceil_div(end - begin, threads);
        expand<Append><<<blocks, threads>>>(graph, begin, end, level, levels, length, queue);
        begin = end;
        CUDA_CHECK(cudaMemcpy(&end, length, sizeof(unsigned), cudaMemcpyDeviceToHost));
    }
}

}  // namespace rungs
