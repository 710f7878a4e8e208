#include "sampling/code/flow.hpp"

#include <algorithm>
#include <map>

namespace sim::sampling {
namespace {

using Edge = std::pair<int, int>;

// A search from the first block finds the edges that lead back to a block on its way.
std::set<Edge> back_edges(const std::vector<BasicBlock>& blocks, std::vector<bool>& reached) {
    std::set<Edge> edges;
    std::vector<bool> on_way(blocks.size());
    std::vector<std::pair<int, std::size_t>> way{{0, 0}};  // with how many successors are done
    reached[0] = on_way[0] = true;
    while (!way.empty()) {
        const auto [block, done] = way.back();
        if (way.back().second++ == blocks[block].successors.size()) {
            on_way[block] = false;
            way.pop_back();
        } else if (const int next = blocks[block].successors[done]; on_way[next]) {
            edges.emplace(block, next);
        } else if (!reached[next]) {
            reached[next] = on_way[next] = true;
            way.emplace_back(next, 0);
        }
    }
    return edges;
}

std::vector<Loop> loops_of(const std::vector<BasicBlock>& blocks, const std::set<Edge>& edges) {
    std::map<int, std::set<int>> bodies;
    for (const auto& [last, header] : edges) {
        std::set<int>& body = bodies[header];
        body.insert(header);
        for (std::vector<int> open{last}; !open.empty();) {
            const int block = open.back();
            open.pop_back();
            if (body.insert(block).second) {
                open.insert(open.end(), blocks[block].predecessors.begin(), blocks[block].predecessors.end());
            }
        }
    }
    std::vector<Loop> loops;
    while (!bodies.empty()) {
        const auto largest = std::max_element(bodies.begin(), bodies.end(), [](const auto& a, const auto& b) {
            return a.second.size() < b.second.size();
        });
        loops.push_back({largest->first, largest->second});
        bodies.erase(largest);
    }
    return loops;
}

}  // namespace

Flow::Flow(const Listing& listing) : around(listing.blocks.size()) {
    const std::vector<BasicBlock>& blocks = listing.blocks;
    std::vector<bool> reached(blocks.size());
    const std::set<Edge> back = back_edges(blocks, reached);
    loops = loops_of(blocks, back);
    for (int loop = 0; loop < static_cast<int>(loops.size()); ++loop) {
        for (const int outer : around[loops[loop].header]) {
            loops[outer].is_innermost = false;
        }
        for (const int block : loops[loop].blocks) {
            around[block].push_back(loop);
        }
    }

    std::vector<int> awaited(blocks.size());
    for (int block = 0; block < static_cast<int>(blocks.size()); ++block) {
        for (const int next : blocks[block].successors) {
            awaited[next] += reached[block] && back.count({block, next}) == 0 ? 1 : 0;
        }
    }
    // The deepest goes first, which finishes a loop before any block after it. A header is still outside.
    for (std::set<std::pair<int, int>> ready{{0, 0}}; !ready.empty();) {
        const int block = ready.extract(ready.begin()).value().second;
        order.push_back(block);
        for (const int next : blocks[block].successors) {
            if (back.count({block, next}) == 0 && --awaited[next] == 0) {
                const bool is_header = depth(next) > 0 && innermost(next)->header == next;
                ready.emplace((is_header ? 1 : 0) - depth(next), next);
            }
        }
    }
}

}  // namespace sim::sampling
