// The loops of a function, and an order of its basic blocks in which lanes that have parted join again.
#pragma once

#include "sampling/code/listing.hpp"

namespace sim::sampling {

struct Loop {
    int header;
    std::set<int> blocks;
    bool is_innermost = true;
};

struct Flow {
    explicit Flow(const Listing& listing);

    [[nodiscard]] int depth(int block) const { return static_cast<int>(around[block].size()); }

    // Null outside all loops.
    [[nodiscard]] const Loop* innermost(int block) const {
        return around[block].empty() ? nullptr : &loops[around[block].back()];
    }

    std::vector<Loop> loops;
    std::vector<std::vector<int>> around;  // the loops of each block, from the outermost
    std::vector<int> order;  // each block comes after all that lead to it, and a loop's stand together
};

}  // namespace sim::sampling
