#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/recorded.hpp>
#include <check/stage.hpp>
#include <sim/record.hpp>

#include "searching.hpp"

namespace {

std::uint64_t stores(const sim::Counts& counts) {
    return counts.global_stores.lanes;
}

std::uint64_t atomics(const sim::Counts& counts) {
    return counts.global_atomics.lanes;
}

sim::Record record_of(const Problem& problem, std::size_t spare_ints = 0) {
    sim::Record call;
    const auto room = [&](Graph graph) { return scratch_ints(graph) + spare_ints; };
    require_searches(problem, {check::recorded(search, call), room});
    return call;
}

// 32 paths lead from the source, and seven eighths of the vertices have no edges. From a depth of 32 there is
// a vertex for each thread that the simulator's GPU holds, so a grid that only fills the GPU grows no more.
Problem paths(int depth) {
    constexpr int width = 32;
    const auto row_of = [&](int v) {
        return v == 0 ? run_of(1, width) : run_of(v + width, v <= width * (depth - 1) ? 1 : 0);
    };
    return {"32 paths of " + std::to_string(depth) + " edges", graph_of(8 * width * depth, row_of)};
}

// Every vertex of a level has 16 edges in a row to each of the next level's 16. So lanes that run together
// meet at one vertex, whether they have a row each or share one.
Problem crowd() {
    constexpr int width = 16;
    constexpr int layers = 3;
    const auto row_of = [&](int v) {
        const int layer = (v + width - 1) / width;
        std::vector<int> row;
        for (const int other : run_of(layer * width + 1, layer < layers ? width : 0)) {
            row.insert(row.end(), width, other);
        }
        return row;
    };
    return {"a graph with many edges to each vertex", graph_of(layers * width + 1, row_of)};
}

struct Cost {
    const char* unit;
    std::uint64_t (*of)(const sim::Operation&);
    const char* hint;
};

void require_in_proportion(const sim::Record& small, const sim::Record& large, const Cost& cost) {
    constexpr double most_growth = 2.3;
    const auto total = [&](const sim::Record& call) {
        std::uint64_t sum = 0;
        for (const sim::Operation& operation : call.operations) {
            sum += cost.of(operation);
        }
        return sum;
    };
    if (static_cast<double>(total(large)) <= most_growth * static_cast<double>(total(small))) {
        return;
    }
    // The last of the costly operations is the one that every level repeats.
    const auto repeated = std::find_if(
        large.operations.rbegin(), large.operations.rend(),
        [&](const auto& op) { return cost.of(op) * 4 * large.operations.size() >= total(large); });
    const sim::SourceLine where = sim::issued_at(*repeated);
    check::require(false,
                   "the values are right, but the work grows faster than the graph.\n" +
                       check::place_of(where) + ": with twice the vertices, edges and levels, " +
                       std::to_string(total(small)) + " " + cost.unit + " became " +
                       std::to_string(total(large)) + ". The budget is " + check::number(most_growth) +
                       " times as many.\n  hint: " + cost.hint,
                   check::wrong_way_at(where));
}

}  // namespace

void require_frontier() {
    const sim::Record small = record_of(paths(32));
    const sim::Record large = record_of(paths(64));
    require_in_proportion(
        small, large,
        {"global accesses",
         [](const sim::Operation& op) {
             return op.counts.global_loads.lanes + stores(op.counts) + atomics(op.counts);
         },
         "which vertices does a level look at, and which of them can lead to anything new?"});
    require_in_proportion(
        small, large,
        {"threads", [](const sim::Operation& op) { return op.kind == sim::Kind::launch ? op.threads() : 0; },
         "a thread that returns at once has still been started. How many does this frontier need?"});
    require_in_proportion(small, large,
                          {"bytes set or copied",
                           [](const sim::Operation& op) -> std::uint64_t {
                               return op.kind == sim::Kind::memset || op.kind == sim::Kind::copy ? op.bytes
                                                                                                 : 0;
                           },
                           "is a whole array cleared or copied at every level? One number is enough."});

    constexpr int leaves = 8191;
    const Problem wide = star(leaves);
    const std::vector<sim::Operation> launches = record_of(wide).launches();
    const std::uint64_t multiprocessors = kit::multiprocessor_count();
    const auto shares_the_leaves = [&](const sim::Operation& launch) {
        return launch.counts.global_loads.lanes >= leaves && launch.grid.count() >= multiprocessors;
    };
    check::require(std::any_of(launches.begin(), launches.end(), shares_the_leaves),
                   wide.situation() + ", the values are right, but no launch shares the frontier of " +
                       std::to_string(leaves) + " leaves among " + std::to_string(multiprocessors) +
                       " blocks or more, one for each multiprocessor.",
                   check::wrong_way);
}

void require_one_claim() {
    const Problem problem = crowd();
    // With room to spare, a queue that takes a vertex many times is counted before it runs over.
    const sim::Record call = record_of(problem, problem.graph.edges());
    check::require_within(
        problem.situation(), call.launches(),
        {"global stores a vertex", stores, static_cast<double>(problem.graph.vertices()), 8,
         "several threads can find a vertex unreached at the same moment, and all append it. "
         "What would tell just one of them that it was the first?"});
}

TEST_CASE("many appends share one atomic") {
    check::stage(4, stages, "appending by warp");
    const Problem problem = tree(16, 3);
    check::require_within(
        problem.situation(), record_of(problem).launches(),
        {"global atomics a vertex", atomics, static_cast<double>(problem.graph.vertices()), 1.3,
         "one atomic a vertex is its claim, and must stay. The other takes its slot. Could one lane take the "
         "slots for all that append with it?"});
}
