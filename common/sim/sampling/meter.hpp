// Counts the blocks of one launch, step by step, and scales their sums to the grid.
#pragma once

#include <optional>

#include "sampling/chains.hpp"
#include "sampling/requests.hpp"

namespace sim::sampling {

// Effort is the simulator's own work, in units of about a nanosecond. It is counted and not timed, so that a
// run repeats.
using Effort = double;

struct BlockMeter {
    Sums sums;
    Chains chains;
    Visit visit;
    std::optional<int> axis;  // along which it follows the block before it
    bool is_at_ends = false;
    bool is_counting = false;
    Effort effort = 0;
    double counted_heads = 0;  // how many basic blocks its lanes have entered
    double heads = 0;          // the same, and those since it stopped counting
};

class Meter {
public:
    Meter(detail::Device& device, LaunchWork& work)
        : work_(work), caches_(device.card, work), requests_(device.memory, caches_) {}

    void begin_block(BlockMeter& block, std::size_t threads);
    void begin_step(BlockMeter& block, detail::Warp& warp);
    void end_step();
    void forget_step();
    void add_product(std::uintptr_t pc, double Work::* kind, unsigned multiply_adds);
    void end_block(BlockMeter& block);
    void end_uncounted_block(const BlockMeter& block);

    // Fills in the launch's work, and the counts of its record.
    void finish(Operation& operation);

    [[nodiscard]] Requests& requests() { return requests_; }
    [[nodiscard]] const Caches& caches() const { return caches_; }
    [[nodiscard]] Effort effort() const { return effort_; }
    [[nodiscard]] Effort effort_without_counts() const { return bare_effort_; }
    [[nodiscard]] bool has_ended_a_block() const { return ends_.blocks + others_.blocks > 0; }
    [[nodiscard]] bool needs_lanes_in_step() const { return needs_lanes_in_step_; }

private:
    void spend(BlockMeter& block, Effort on_running, Effort on_counting);

    LaunchWork& work_;
    Caches caches_;
    Requests requests_;
    Sums ends_;    // the blocks at the grid's ends, which stand only for themselves
    Sums others_;  // which stand for all the rest
    double heads_of_others_ = 0;
    double heads_of_longest_ = 0;
    struct {
        double blocks = 0;
        double heads = 0;
        double most_heads = 0;
    } uncounted_;
    std::uint32_t visits_ = 0;
    bool has_parts_of_blocks_ = false;
    bool needs_lanes_in_step_ = false;
    Effort effort_ = 0;
    Effort bare_effort_ = 0;

    // The step under way.
    BlockMeter* block_ = nullptr;
    const detail::Thread* first_ = nullptr;
    const Op* after_ = nullptr;
    unsigned lanes_ = 0;
    detail::Time barrier_ = detail::never;
};

}  // namespace sim::sampling
