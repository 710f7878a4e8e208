// The check's graphs, and one search of such a graph.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/random.hpp>

#include "graphs.hpp"
#include "search.hpp"

constexpr int stages = 4;

struct Problem {
    std::string shape;  // "a path"
    HostGraph graph;
    int source = 0;

    [[nodiscard]] std::string situation() const {
        return "on " + shape + " (vertices: " + std::to_string(graph.vertices()) +
               ", edges: " + std::to_string(graph.edges()) + ")";
    }
};

// `row_of` gives the neighbours of each vertex.
inline HostGraph graph_of(int vertices, const std::function<std::vector<int>(int)>& row_of) {
    HostGraph graph;
    for (int v = 0; v < vertices; ++v) {
        const std::vector<int> row = row_of(v);
        graph.neighbours.insert(graph.neighbours.end(), row.begin(), row.end());
        graph.end_row();
    }
    return graph;
}

inline std::vector<int> run_of(int first, int count) {
    std::vector<int> run(count);
    std::generate(run.begin(), run.end(), [&] { return first++; });
    return run;
}

// Edges lead both ways, and the search begins at the last vertex.
inline Problem path(int vertices) {
    return {"a path", grid_graph(1, vertices), vertices - 1};
}

inline Problem star(int leaves) {
    return {"a star", graph_of(leaves + 1, [&](int v) { return v == 0 ? run_of(1, leaves) : run_of(0, 1); })};
}

// Every vertex but those of the last level has `children` edges. One edge leads to each but the root.
inline Problem tree(int children, int depth) {
    int parents = 0;
    for (int level = 0; level < depth; ++level) {
        parents = parents * children + 1;
    }
    const auto row_of = [&](int v) { return run_of(v * children + 1, v < parents ? children : 0); };
    return {"a tree", graph_of(parents * children + 1, row_of)};
}

// Rows of up to 4 edges, and a few long ones. Some edges are repeated, some are loops, and some vertices
// cannot be reached.
inline Problem tangle(int vertices) {
    const std::vector<int> lengths = kit::random_ints(vertices, check::seed() + vertices, 0, 5);
    const int source = vertices / 2;
    const auto row_of = [&](int v) {
        const int length = v % 500 == 499 ? 300 : lengths[v] + (v == source ? 3 : 0);
        std::vector<int> row = kit::random_ints(length, check::seed() + v, 0, vertices);
        if (v % 3 == 0 && !row.empty()) {
            row.push_back(row.back());
            row.push_back(v);
        }
        return row;
    };
    return {"a random graph", graph_of(vertices, row_of), source};
}

struct Searcher {
    std::function<void(Graph, int, unsigned*, int*)> call = search;
    std::function<std::size_t(Graph)> room = scratch_ints;
};

inline std::string level_text(unsigned level) {
    return level == unreached ? "unreached" : std::to_string(level);
}

inline void require_searches(const Problem& problem, const Searcher& searcher = {}) {
    constexpr unsigned unwritten = 0x7EEEEEEE;  // check::poisoned() would mean "unreached"
    const HostGraph& given = problem.graph;
    const std::string situation = problem.situation();
    check::DeviceArray<int> starts("starts", given.starts);
    check::DeviceArray<int> neighbours("neighbours", given.neighbours);
    const Graph graph{given.vertices(), given.edges(), starts.data(), neighbours.data()};
    check::DeviceArray<unsigned> levels("levels", std::vector<unsigned>(graph.vertices, unwritten));
    check::DeviceArray<int> scratch("scratch", check::poisoned<int>(searcher.room(graph)));
    searcher.call(graph, problem.source, levels.data(), scratch.data());
    check::require_no_cuda_error(situation);
    static_cast<void>(scratch.values());  // looks for writes beyond its ends
    check::require_unchanged(situation, "starts", starts.values(), given.starts);
    check::require_unchanged(situation, "neighbours", neighbours.values(), given.neighbours);

    const std::vector<unsigned> actual = levels.values();
    const std::vector<unsigned> expected = levels_on_cpu(given, problem.source);
    const auto [found, wanted] = std::mismatch(actual.begin(), actual.end(), expected.begin());
    if (found == actual.end()) {
        return;
    }
    const std::string opening = situation + ", from vertex " + std::to_string(problem.source) + ", levels[" +
                                std::to_string(found - actual.begin()) + "] ";
    const std::string ending = " but should be " + level_text(*wanted) + ".";
    check::require(*found != unwritten, opening + "was never written," + ending, check::not_written);
    const char* clue = "";
    if (*found == unreached) {
        clue =
            "\nIs every edge followed, and does every new vertex get a slot? Does atomicCAS get the value "
            "that it expects before the one that it stores?";
    } else if (*found > *wanted) {
        clue = "\nCan a later level overwrite an earlier one?";
    }
    check::require(false, opening + "is " + level_text(*found) + ending + clue, check::wrong_values);
}

// No two edges from one level lead to the same new vertex in these, so they need no claim.
inline std::vector<Problem> plain_problems() {
    return {tree(3, 5),
            path(kit::problem_size(300, 10)),
            star(1031),
            {"a single vertex", graph_of(1, [](int) { return run_of(0, 0); })},
            {"a single vertex with a loop", graph_of(1, [](int) { return run_of(0, 1); })},
            {"a graph with no edges", graph_of(257, [](int) { return run_of(0, 0); }), 256}};
}

inline std::vector<Problem> crowded_problems() {
    return {{"a grid", grid_graph(9, 13), 59},
            tangle(31),
            tangle(kit::problem_size(20'011, 2003)),
            {"a power-law graph", power_law_graph(kit::problem_size(1 << 14, 1 << 9), check::seed()), 1}};
}

// The rules of point.cpp that belong to the stages before the last.
void require_frontier();
void require_one_claim();
