// Step 3: a tile of three times the size has longer runs to write, and there are fewer look-backs.
#pragma once

#include "ballots.cuh"

namespace sweep {

// With the counters that is 57 KiB of shared memory. An H100 has room for three such blocks on a
// multiprocessor, and the oldest cards of the course for one.
struct LargeTiles : Ballots {
    static constexpr int items = 48;
    static constexpr int resident_blocks = 3;
};

}  // namespace sweep
