// Runs one launch of an estimating run, on the scheduler of a checked one.
//
// Blocks are counted until the budget is spent. The rest then run uncounted, which is many times quicker and
// makes the results valid, or are left out if even that would take too long.
#pragma once

#include <list>

#include "engine/scheduler/blocks.hpp"
#include "sampling/meter.hpp"
#include "sampling/order.hpp"

namespace sim::sampling {

struct Budget {
    Effort for_counting;
    Effort for_first_blocks;  // the few that tell what neighbours share
    Effort for_the_rest;
    bool forgives_faults;  // since an earlier launch has left data unwritten
};

class Sample {
public:
    Sample(detail::Launch& launch, LaunchWork& work, const Budget& budget);

    void run();
    void before_step(detail::Warp& warp);

    // Whether a thread that waits for the whole grid may go on, though some blocks will never come.
    [[nodiscard]] bool skips_grid_syncs() const { return skips_grid_syncs_; }
    void count_grid_sync() { running_->sums.chain.grid_syncs += 1; }

    [[nodiscard]] Meter& meter() { return meter_; }
    [[nodiscard]] Effort effort() const;

    // For the hooks.
    bool is_counting = false;
    std::uint64_t heads = 0;

private:
    [[nodiscard]] bool has_counted_enough() const;
    [[nodiscard]] bool may_start() const;
    void decide_on_the_rest();
    detail::Block& start();
    detail::Block* resume();
    void take_turn(detail::Block& block);
    void run_round(detail::Block& block, int& idle_rounds);
    void put_away(detail::Block& block);

    detail::Launch& launch_;
    detail::Worker& worker_;
    LaunchWork& work_;
    Budget budget_;
    Meter meter_;
    BlockOrder order_;
    detail::Blocks blocks_;
    std::unordered_map<const detail::Block*, BlockMeter> meters_;
    BlockMeter* running_ = nullptr;
    std::list<detail::Block*> waiting_;
    detail::Block* unfinished_ = nullptr;  // the first counted block that was given up

    enum class Phase : std::uint8_t { counting, finishing, ending } phase_ = Phase::counting;
    double counted_blocks_ = 0;
    double counted_heads_ = 0;
    double uncounted_heads_ = 0;
    Effort limit_of_finishing_ = 0;
    Effort progressed_at_ = 0;
    int faults_ = 0;
    bool skips_grid_syncs_ = false;
};

// The hooks take no context. Launches take turns, and this is the one that runs.
inline Sample* running_sample = nullptr;

}  // namespace sim::sampling
