#include "sampling/meter.hpp"

#include <algorithm>
#include <cmath>

#include "engine/scheduler/scheduler.hpp"

namespace sim::sampling {

void Meter::spend(BlockMeter& block, Effort on_running, Effort on_counting) {
    bare_effort_ += on_running;
    effort_ += on_running + on_counting;
    block.effort += on_running + on_counting;
}

void Meter::begin_block(BlockMeter& block, std::size_t threads) {
    block.sums = {};
    block.chains.begin((threads + detail::limits::warp_size - 1) / detail::limits::warp_size);
    block.visit = {++visits_};
    spend(block, 50.0 * static_cast<double>(threads), 3000);
}

void Meter::begin_step(BlockMeter& block, detail::Warp& warp) {
    const unsigned lane = detail::first_lane(warp.active);
    block_ = &block;
    first_ = &warp.threads[lane];
    lanes_ = detail::count_lanes(warp.active);
    barrier_ = first_->block->barrier;
    after_ = cached_op_at(warp.positions[lane] % (std::uintptr_t{1} << detail::pc_bits));
}

void Meter::end_step() {
    if (block_ == nullptr) {
        return;
    }
    BlockMeter& block = *std::exchange(block_, nullptr);
    const bool has_local_memory = !work_.resources || work_.resources->stack_bytes > 0;
    const auto lines =
        static_cast<double>(requests_.close(block.sums, block.visit, *first_, has_local_memory));
    double ops = 0;
    bool meets = false;
    if (after_ != nullptr && (after_->kind == Op::Kind::head || after_->meets)) {
        const std::size_t warp = first_->id / detail::limits::warp_size;
        const Op& last = block.chains.run({*after_, warp, lanes_, barrier_, has_local_memory}, block.sums);
        ops = static_cast<double>(&last - after_);
        meets = last.meets;
        needs_lanes_in_step_ = needs_lanes_in_step_ || last.function->reads_active_mask;
        work_.local_bytes = has_local_memory ? std::max(work_.local_bytes, last.function->local_bytes) : 0;
    }
    spend(block, lanes_ * (2 + (0.4 * ops) + (meets ? 40 : 0)),
          50 + (lanes_ * (15 + (0.5 * ops))) + (8 * ops) + (60 * lines));
}

void Meter::forget_step() {
    block_ = nullptr;
    requests_.forget();
}

void Meter::add_product(std::uintptr_t pc, double Work::* kind, unsigned multiply_adds) {
    if (const Op* op = cached_op_at(pc); op != nullptr && block_ != nullptr) {
        Work& work = block_->sums.lines[op->line].work;
        work.*kind += multiply_adds;
        work.flops += 2.0 * multiply_adds;
        block_->sums.counts.tensor.products += 1;
        block_->sums.counts.tensor.multiply_adds += multiply_adds;
        spend(*block_, 2.0 * multiply_adds, 0);
    }
}

// What a long block did once it stopped counting is taken to be like what it did before.
void Meter::end_block(BlockMeter& block) {
    const double times = block.counted_heads > 0 ? block.heads / block.counted_heads : 1;
    has_parts_of_blocks_ = has_parts_of_blocks_ || times > 1;
    const Chain counted = std::exchange(block.sums.chain, block.chains.longest());
    block.sums.chain.barriers = counted.barriers;
    block.sums.chain.grid_syncs = counted.grid_syncs;
    block.sums.blocks = 1 / times;
    (block.is_at_ends ? ends_ : others_).add(block.sums, times);
    heads_of_others_ += block.is_at_ends ? 0 : block.heads;
    if (block.axis) {
        caches_.note_neighbour(block.sums, *block.axis);
    }
    if (cycles_of(block.sums.chain) * times > cycles_of(work_.longest_block)) {
        work_.longest_block = scaled(block.sums.chain, times);
        heads_of_longest_ = block.heads;
    }
}

void Meter::end_uncounted_block(const BlockMeter& block) {
    uncounted_.blocks += 1;
    uncounted_.heads += block.heads;
    uncounted_.most_heads = std::max(uncounted_.most_heads, block.heads);
}

void Meter::finish(Operation& operation) {
    const auto blocks = static_cast<double>(work_.grid.count());
    const double ends = std::round(ends_.blocks);
    const double others = std::round(others_.blocks);
    Sums grid;
    grid.add(ends_, others > 0 ? 1 : blocks / std::max(ends, 1.0));
    // If all have run, their lengths show what the sample has missed, unless they were spent waiting.
    if (ends + others + uncounted_.blocks == blocks && heads_of_others_ > 0 && !work_.blocks_wait) {
        grid.add(others_, 1 + (uncounted_.heads / heads_of_others_));
        work_.longest_block = scaled(work_.longest_block,
                                     std::max(uncounted_.most_heads / std::max(heads_of_longest_, 1.0), 1.0));
    } else {
        grid.add(others_, (blocks - ends) / std::max(others, 1.0));
    }
    caches_.settle(grid, has_parts_of_blocks_     ? Caches::Seen::parts_of_blocks
                         : ends + others < blocks ? Caches::Seen::some_blocks
                                                  : Caches::Seen::all);
    for (const auto& [number, line] : grid.lines) {
        const auto is_counted = [&work = line.work](const WorkCount& count) {
            return work.*count.member > 0;
        };
        if (std::any_of(work_counts.begin(), work_counts.end(), is_counted)) {
            work_.lines.push_back({line_of(number), line.work, line.far_waits});
        }
    }
    std::sort(work_.lines.begin(), work_.lines.end(), [](const LineWork& a, const LineWork& b) {
        return std::tie(a.where.file, a.where.line) < std::tie(b.where.file, b.where.line);
    });
    for (const LineWork& line : work_.lines) {
        add(work_.total, line.work);
    }
    work_.mean_block = scaled(grid.chain, 1 / blocks);
    // Here the first block has emptied a queue of work, which on a card all blocks would have shared.
    if (requests_.has_tickets() && work_.longest_block.instructions > grid.chain.instructions / 2) {
        work_.longest_block = work_.mean_block;
    }
    std::tie(work_.busiest_sector_turns, work_.busiest_line_turns) =
        requests_.busiest(work_.total.atomic_turns);
    operation.counts = grid.counts;
    operation.matrix_products = grid.counts.tensor.products;
    operation.barriers = std::llround(grid.chain.barriers);
}

}  // namespace sim::sampling
