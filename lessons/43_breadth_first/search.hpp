#pragma once

#include <cstddef>

// A graph in lesson 42's compressed sparse row form (CSR), with no values. The edges from vertex v lead to
// neighbours[starts[v]] up to, but not including, neighbours[starts[v + 1]]. An edge leads one way. It may be
// there more than once, or lead back to its own vertex. Both arrays are in device memory.
struct Graph {
    int vertices;           // at least 1
    int edges;              // may be 0
    const int* starts;      // vertices + 1 of them: the first is 0, the last is `edges`, and they never fall
    const int* neighbours;  // for each edge, from 0 to vertices - 1
};

// The level of a vertex that no path leads to. It is larger than any other, and each of its bytes is 0xFF.
constexpr unsigned unreached = 0xFFFFFFFF;

// How many ints of working space search() needs for this graph.
std::size_t scratch_ints(Graph graph);

// Sets levels[v] to the fewest edges on any path from the vertex `source` to v, for every vertex v. The graph
// is left as it was. At first levels and scratch, which are in device memory, hold nothing in particular.
// It may wait for its own kernels, and the caller waits for any that are left.
void search(Graph graph, int source, unsigned* levels, int* scratch);
