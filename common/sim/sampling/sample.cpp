#include "sampling/sample.hpp"

#include <algorithm>

#include "engine/memory/variables.hpp"
#include "engine/scheduler/builtins.hpp"
#include "engine/scheduler/collectives.hpp"

namespace sim::sampling {
namespace {

using detail::Block;
using detail::Warp;

// A card runs a block's warps side by side, which is how they come to share what is in the L1 cache.
constexpr unsigned steps_at_a_time = 4;

constexpr Effort most_for_counting_a_block = 1.5e9;
constexpr Effort most_for_a_launch = 15e9;
constexpr Effort most_for_grid_syncs = 4e9;
constexpr Effort most_without_progress = 3e8;
constexpr std::uint64_t most_waiting_threads = 70'000;  // each has a stack
constexpr int most_faults = 8;

}  // namespace

Sample::Sample(detail::Launch& launch, LaunchWork& work, const Budget& budget)
    : launch_(launch),
      worker_(launch.device.worker),
      work_(work),
      budget_(budget),
      meter_(launch.device, work),
      order_(work.grid),
      blocks_(launch, worker_) {}

Effort Sample::effort() const {
    return meter_.effort() +
           (uncounted_heads_ * meter_.effort_without_counts() / std::max(counted_heads_, 1.0));
}

bool Sample::has_counted_enough() const {
    const Effort spent = meter_.effort();
    const Effort for_the_others = spent / std::max(counted_blocks_, 1.0) * static_cast<double>(order_.left());
    const Effort most = counted_blocks_ < 4    ? budget_.for_first_blocks
                        : counted_blocks_ < 16 ? 3 * budget_.for_counting
                                               : budget_.for_counting;
    return spent > most && for_the_others > budget_.for_counting / 2;
}

void Sample::decide_on_the_rest() {
    const Effort needed =
        meter_.effort_without_counts() / counted_blocks_ * static_cast<double>(order_.left());
    const bool finishes = needed <= budget_.for_the_rest && !meter_.needs_lanes_in_step();
    phase_ = finishes ? Phase::finishing : Phase::ending;
    limit_of_finishing_ = effort() + (2 * budget_.for_the_rest);
}

bool Sample::may_start() const {
    const std::uint64_t room =
        std::min(launch_.plan.resident_blocks, most_waiting_threads / work_.block.count());
    return phase_ != Phase::ending && order_.left() > 0 && waiting_.size() < std::max<std::uint64_t>(room, 1);
}

// A block that waits most likely waits for those before it, or for all.
Block& Sample::start() {
    const bool counts = phase_ == Phase::counting;
    Block& block = blocks_.start(counts && waiting_.empty() ? order_.take_spread() : order_.take_lowest());
    BlockMeter& meter = meters_[&block];
    meter.is_counting = counts;
    meter.effort = meter.heads = meter.counted_heads = 0;
    if (counts) {
        counted_blocks_ += 1;
        meter.axis = order_.axis_of_step();
        meter.is_at_ends = order_.is_at_ends();
        meter_.begin_block(meter, block.threads.size());
    }
    progressed_at_ = effort();
    return block;
}

// Null if the blocks that wait are given up.
Block* Sample::resume() {
    const bool lacks_blocks = order_.left() > 0 && phase_ == Phase::ending;
    if (launch_.grid_arrivals > 0 && !skips_grid_syncs_ &&
        (order_.left() > 0 || effort() > most_for_grid_syncs)) {
        skips_grid_syncs_ = true;
        phase_ = Phase::ending;
        waiting_.remove_if([&](const Block* block) { return meters_[block].counted_heads == 0; });
        waiting_.resize(std::min<std::size_t>(waiting_.size(), 3));
    }
    if (waiting_.empty() || (lacks_blocks && !skips_grid_syncs_ && meter_.has_ended_a_block()) ||
        effort() - progressed_at_ > most_without_progress) {
        return nullptr;
    }
    Block* block = waiting_.front();
    waiting_.pop_front();
    restore_shared_memory(launch_.device.variables, block->saved_shared);
    return block;
}

void Sample::before_step(Warp& warp) {
    meter_.end_step();
    warp.steps_left = std::min(warp.steps_left, steps_at_a_time - 1);
    if (is_counting) {
        meter_.begin_step(*running_, warp);
    } else if (warp.stalled != 0 || launch_.grid_arrivals > 0) {
        uncounted_heads_ += 1;  // a wait takes effort too
    }
}

void Sample::run_round(Block& block, int& idle_rounds) {
    detail::Lanes ready = 0;
    detail::Lanes moving = 0;
    block.progressed = false;
    for (Warp& warp : block.warps) {
        run_warp(worker_, warp);
        if (launch_.fault != cudaSuccess) {
            meter_.forget_step();
            return;
        }
        ready |= warp.ready;
        moving |= warp.ready & ~std::exchange(warp.stalled, 0);
    }
    meter_.end_step();
    const auto entered = static_cast<double>(std::exchange(heads, 0));
    running_->heads += entered;
    running_->counted_heads += is_counting ? entered : 0;
    (is_counting ? counted_heads_ : uncounted_heads_) += entered;
    const bool is_idle = !block.progressed && ready != 0 && moving == 0;
    idle_rounds = is_idle ? idle_rounds + 1 : block.progressed ? 0 : idle_rounds;
    progressed_at_ = block.progressed ? effort() : progressed_at_;
    if (ready == 0 && block.live > 0) {
        release_barrier(launch_, worker_, block);
    }
}

// Runs a block until it ends, or its threads only wait for memory that none of them changes.
void Sample::take_turn(Block& block) {
    detail::block_index = block.index;
    running_ = &meters_[&block];
    for (int idle_rounds = 0;
         block.live > 0 && idle_rounds < 2 && launch_.fault == cudaSuccess && effort() < most_for_a_launch;) {
        if (running_->effort > most_for_counting_a_block && !meter_.needs_lanes_in_step()) {
            running_->is_counting = false;
        }
        is_counting = running_->is_counting;
        run_round(block, idle_rounds);
    }
}

void Sample::put_away(Block& block) {
    const bool was_counted = running_->counted_heads > 0 || running_->is_counting;
    if (block.live == 0) {
        ++work_.blocks_run;
        if (was_counted) {
            meter_.end_block(*running_);
        } else {
            meter_.end_uncounted_block(*running_);
        }
        blocks_.give_back(block);
        return;
    }
    unfinished_ = unfinished_ == nullptr && was_counted ? &block : unfinished_;
    if (launch_.fault == cudaSuccess) {
        work_.blocks_wait = work_.blocks_wait || effort() < most_for_a_launch;
        save_shared_memory(launch_.device.variables, block.saved_shared);
        waiting_.push_back(&block);
    } else if (budget_.forgives_faults || skips_grid_syncs_) {
        launch_.fault = cudaSuccess;
        phase_ = ++faults_ == most_faults ? Phase::ending : phase_;
    }
}

void Sample::run() {
    while (launch_.fault == cudaSuccess && effort() < most_for_a_launch) {
        if (phase_ == Phase::counting && has_counted_enough()) {
            decide_on_the_rest();
        } else if (phase_ == Phase::finishing && effort() > limit_of_finishing_) {
            phase_ = Phase::ending;
        }
        Block* block = may_start() ? &start() : resume();
        if (block == nullptr) {
            break;
        }
        take_turn(*block);
        put_away(*block);
    }
    if (!meter_.has_ended_a_block() && unfinished_ != nullptr) {
        work_.is_cut_short = true;
        meter_.end_block(meters_[unfinished_]);
    }
    meter_.finish(launch_.issued.operation);
}

}  // namespace sim::sampling
