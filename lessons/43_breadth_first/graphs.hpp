// Graphs on the host, and the search that a CPU would do.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <queue>
#include <random>
#include <vector>

#include "search.hpp"

struct HostGraph {
    std::vector<int> starts{0};
    std::vector<int> neighbours;

    [[nodiscard]] int vertices() const { return static_cast<int>(starts.size()) - 1; }
    [[nodiscard]] int edges() const { return static_cast<int>(neighbours.size()); }

    // Adds a vertex. Its edges are the neighbours that were added since the last one.
    void end_row() { starts.push_back(edges()); }
};

// Like a town's streets: each vertex has an edge to the ones above, below and beside it.
inline HostGraph grid_graph(int rows, int columns) {
    HostGraph graph;
    const auto join = [&](int row, int column) {
        if (row >= 0 && row < rows && column >= 0 && column < columns) {
            graph.neighbours.push_back(row * columns + column);
        }
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            join(row - 1, column);
            join(row, column - 1);
            join(row, column + 1);
            join(row + 1, column);
            graph.end_row();
        }
    }
    return graph;
}

// Like the web: a vertex has about 16 edges on average, but the busiest eighth of them have half of all
// edges, both going out and coming in. `vertices` must be a power of two.
inline HostGraph power_law_graph(int vertices, std::uint32_t seed) {
    // Multiplying by `spread` scatters the ranks over the vertices, and `gather` undoes that.
    constexpr std::uint32_t spread = 2654435761;
    constexpr std::uint32_t gather = 244002641;
    static_assert(spread * gather == 1);
    const std::uint32_t mask = vertices - 1;
    const auto edges_before = [&](double rank) { return 16.0 * vertices * std::cbrt(rank / vertices); };

    HostGraph graph;
    std::mt19937 random(seed);
    for (std::uint32_t vertex = 0; vertex <= mask; ++vertex) {
        const double rank = vertex * gather & mask;
        for (long left = std::lround(edges_before(rank + 1) - edges_before(rank)); left > 0; --left) {
            const double share = static_cast<double>(random()) * 0x1p-32;
            const auto other_rank = static_cast<std::uint32_t>(share * share * share * vertices);
            graph.neighbours.push_back(static_cast<int>(other_rank * spread & mask));
        }
        graph.end_row();
    }
    return graph;
}

inline std::vector<unsigned> levels_on_cpu(const HostGraph& graph, int source) {
    std::vector<unsigned> levels(graph.vertices(), unreached);
    std::queue<int> waiting;
    levels[source] = 0;
    for (waiting.push(source); !waiting.empty(); waiting.pop()) {
        const int vertex = waiting.front();
        for (int e = graph.starts[vertex]; e < graph.starts[vertex + 1]; ++e) {
            const int other = graph.neighbours[e];
            if (levels[other] == unreached) {
                levels[other] = levels[vertex] + 1;
                waiting.push(other);
            }
        }
    }
    return levels;
}

// The edges that begin at a vertex which the search has reached. A search's speed is counted in these.
inline int edges_reached(const HostGraph& graph, const std::vector<unsigned>& levels) {
    int edges = 0;
    for (std::size_t v = 0; v < levels.size(); ++v) {
        edges += levels[v] == unreached ? 0 : graph.starts[v + 1] - graph.starts[v];
    }
    return edges;
}
