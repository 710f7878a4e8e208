// What has been counted in one block, or in many.
#pragma once

#include <sim/work.hpp>

#include <unordered_map>
#include <vector>

namespace sim::sampling {

// How a line reads one allocation, or writes it. All but `bytes` count sectors or lines.
struct Use {
    double bytes = 0;
    double l2_sectors = 0;
    double l2_lines = 0;
    double fetches = 0;   // that the block has not had from memory before, or too long ago
    double pieces = 0;    // of 64 bytes, in which those lie
    double overlaps = 0;  // those of them that the block before it fetched too

    void add(const Use& more, double times);
};

struct LineSums {
    Work work;
    double far_waits = 0;
    std::vector<Use> uses;  // by the number of the stream: see caches.hpp

    Use& use(std::size_t stream) {
        uses.resize(std::max(uses.size(), stream + 1));
        return uses[stream];
    }
};

Chain scaled(Chain chain, double times);

struct Sums {
    void add(const Sums& more, double times);

    // Of all lines.
    [[nodiscard]] Use use(std::size_t stream) const;

    std::unordered_map<int, LineSums> lines;  // see line_of()
    Counts counts;
    Chain chain;
    double blocks = 0;
};

}  // namespace sim::sampling
