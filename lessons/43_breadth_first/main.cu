// Searches a grid and a power-law graph, and compares the levels with the CPU's.

#include <algorithm>
#include <cstdio>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/program.hpp>
#include <kit/timer.hpp>

#include "graphs.hpp"
#include "search.hpp"

// How many vertices each level has.
static std::vector<int> frontier_sizes(const std::vector<unsigned>& levels) {
    std::vector<int> sizes;
    for (const unsigned level : levels) {
        if (level != unreached) {
            sizes.resize(std::max<std::size_t>(sizes.size(), level + 1));
            ++sizes[level];
        }
    }
    return sizes;
}

static bool try_search(const char* name, const HostGraph& on_host, int source) {
    const std::vector<unsigned> expected = levels_on_cpu(on_host, source);
    const std::vector<int> sizes = frontier_sizes(expected);
    std::printf("%s: %d vertices, %d edges, %zu levels, the largest of %d vertices\n", name,
                on_host.vertices(), on_host.edges(), sizes.size(),
                *std::max_element(sizes.begin(), sizes.end()));

    const kit::DeviceBuffer<int> starts(on_host.starts);
    const kit::DeviceBuffer<int> neighbours(on_host.neighbours);
    const Graph graph{on_host.vertices(), on_host.edges(), starts.data(), neighbours.data()};
    kit::DeviceBuffer<unsigned> levels(graph.vertices);
    kit::DeviceBuffer<int> scratch(scratch_ints(graph));
    const auto work = [&] { search(graph, source, levels.data(), scratch.data()); };
    work();
    CUDA_CHECK(cudaGetLastError());

    const bool right = levels.to_host() == expected;
    std::printf("  search: %s", right ? "right" : "WRONG");
    if (right && !kit::simulated()) {
        const double ms = kit::median_ms(work, 3);
        std::printf(", %.2f ms, %.2f billion edges a second", ms,
                    edges_reached(on_host, expected) / ms / 1e6);
    }
    std::printf("\n");
    return right;
}

int main() {
    return kit::run([] {
        const int side = kit::problem_size(2048, 64);
        const int middle = side / 2 * side + side / 2;
        const bool grid = try_search("grid", grid_graph(side, side), middle);
        const bool power_law =
            try_search("power law", power_law_graph(kit::problem_size(1 << 20, 1 << 12), 1), 1);
        return grid && power_law ? 0 : 1;
    });
}
