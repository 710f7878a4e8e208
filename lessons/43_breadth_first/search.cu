// Lesson 43: breadth-first search. README.md, beside this file, explains the task.
// Check your work with: ./steps check 43

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>
#include <kit/relaxed.cuh>

#include "search.hpp"

constexpr int threads = 256;

// Gives level + 1 to all that is new and lies one edge beyond a vertex of `level`.
__global__ void sweep(Graph graph, unsigned level, unsigned* levels, int* found) {
    // TODO: Visit only the vertices of the frontier.
    const unsigned vertex = blockIdx.x * threads + threadIdx.x;
    if (vertex >= static_cast<unsigned>(graph.vertices) || kit::atomic_load(&levels[vertex]) != level) {
        return;
    }
    const int row_end = graph.starts[vertex + 1];
    for (int e = graph.starts[vertex]; e < row_end; ++e) {
        const int other = graph.neighbours[e];
        // Several threads may find the same vertex new. Here that does no harm: all store the same level.
        // TODO: Let just one of them claim it, and append it to the next frontier.
        // TODO: For the last stage, let the lanes that append together share one atomic.
        if (kit::atomic_load(&levels[other]) == unreached) {
            kit::atomic_store(&levels[other], level + 1);
            kit::atomic_store(found, 1);
        }
    }
}

std::size_t scratch_ints([[maybe_unused]] Graph graph) {
    return 1;  // TODO: Make room for the frontiers, and for counting them.
}

void search(Graph graph, int source, unsigned* levels, int* scratch) {
    CUDA_CHECK(cudaMemsetAsync(levels, 0xFF, graph.vertices * sizeof(unsigned)));  // all unreached
    CUDA_CHECK(cudaMemsetAsync(levels + source, 0, sizeof(unsigned)));
    // TODO: Begin with a frontier of one vertex, and go on until a frontier is empty.
    int found = 1;
    for (unsigned level = 0; found != 0; ++level) {
        CUDA_CHECK(cudaMemsetAsync(scratch, 0, sizeof(int)));
        sweep<<<kit::ceil_div(graph.vertices, threads), threads>>>(graph, level, levels, scratch);
        CUDA_CHECK(cudaMemcpy(&found, scratch, sizeof(int), cudaMemcpyDeviceToHost));
    }
}
