// Counts the instructions of a block's warps, and follows which of them wait for which.
//
// An operation starts once its inputs are there, so loads that do not depend on each other overlap. But none
// starts before the last turn of its loop has been issued, nor before a barrier, and a load does not pass a
// store that may be to the same place.
#pragma once

#include <array>
#include <deque>

#include "sampling/code/function.hpp"
#include "sampling/sums.hpp"

namespace sim::sampling {

// When something is done, and by which waits. The cycles are round numbers, and only tell which is later.
struct Moment {
    double cycles = 0;
    double far_waits = 0;
    double near_waits = 0;

    void wait_for(const Moment& other) {
        if (other.cycles > cycles) {
            *this = other;
        }
    }
};

double cycles_of(const Chain& chain);

class Chains {
public:
    // For another block, which takes over the memory of the last.
    void begin(std::size_t warps);

    struct Step {
        const Op& after;  // a head, or a meeting
        std::size_t warp;
        unsigned lanes;
        std::uint64_t barrier;  // differs after each of the block's
        bool has_local_memory;
    };

    // Runs to the next head or meeting. Returns the last operation.
    const Op& run(const Step& step, Sums& sums);

    [[nodiscard]] Chain longest() const;

private:
    struct WarpState {
        Moment earliest;               // for any operation
        Moment issued;                 // the latest start so far
        std::array<Moment, 2> stored;  // in global and in shared memory
        std::array<Moment, 32> loads;  // the latest from afar: each holds a register until it is answered
        unsigned next_load = 0;
        Moment copying;
        std::deque<Moment> copies;  // the groups that have not been waited for
        double far_waits = 0;
        double instructions = 0;
        unsigned turns = 0;
        std::unordered_map<const Function*, std::vector<Moment>> slots;
    };

    void resume(const Step& step, WarpState& warp, Sums& sums);
    void wait(const Op& op, WarpState& warp, Moment& moment, LineSums& line);

    std::vector<WarpState> warps_;
    Moment start_;
    Moment arriving_;  // at the barrier
    Moment released_;
    std::uint64_t barrier_ = 0;
};

}  // namespace sim::sampling
