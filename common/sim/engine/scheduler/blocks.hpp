// Makes the blocks of a launch, with their warps, threads and stacks, and uses ended ones again.
#pragma once

#include <list>
#include <vector>

#include "state/device.hpp"

namespace sim::detail {

class Blocks {
public:
    Blocks(Launch& launch, Worker& worker)
        : launch_(launch),
          worker_(worker),
          threads_(static_cast<unsigned>(launch.issued.operation.block.count())) {}

    // With all of its threads ready to run.
    Block& start(std::uint64_t id);

    // Only for one whose threads have all returned.
    void give_back(Block& block) { idle_.push_back(&block); }

private:
    Block& new_block();

    Launch& launch_;
    Worker& worker_;
    unsigned threads_;
    std::list<Block> blocks_;
    std::vector<Block*> idle_;
};

}  // namespace sim::detail
