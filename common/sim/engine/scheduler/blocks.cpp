#include "engine/scheduler/blocks.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "engine/memory/growth.hpp"
#include "engine/scheduler/scheduler.hpp"

namespace sim::detail {
namespace {

// Stacks that lay a power of two apart would all compete for the same few cache lines.
constexpr std::size_t stack_stride = stack_bytes + 320;

uint3 coordinates(std::uint64_t id, dim3 shape) {
    return {static_cast<unsigned>(id % shape.x), static_cast<unsigned>(id / shape.x % shape.y),
            static_cast<unsigned>(id / shape.x / shape.y)};
}

// Stacks outlive the launch, so that the next one finds their pages in place.
std::uintptr_t stack_top(Worker& worker, std::size_t index) {
    std::vector<std::uintptr_t>& tops = worker.stack_tops;
    constexpr std::size_t batch = 64;
    constexpr std::size_t spare = 4;  // below the lowest, for a frame that leaps past its stack's end
    while (index >= tops.size()) {
        void* memory = mmap(nullptr, (batch + spare) * stack_stride, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED) {
            run_out_of_memory((batch + spare) * stack_stride);
        }
        madvise(memory, (batch + spare) * stack_stride, MADV_NOHUGEPAGE);
        for (std::size_t i = 1; i <= batch; ++i) {
            tops.push_back(reinterpret_cast<std::uintptr_t>(memory) + ((spare + i) * stack_stride));
        }
    }
    return tops[index];
}

void reset(Thread& thread) {
    thread.just_fenced = false;
    thread.global_stores = 0;
    thread.last_loaded = nullptr;
    thread.fenced_at = never;
    thread.knowledge.clear();
    thread.loops.clear();
    thread.lost_swap_at = nullptr;
    thread.overflows.reset();
    if (std::exchange(thread.has_polled, false)) {
        thread.polls = {};
        thread.racing_load.reset();
        thread.untested_load.reset();
    }
    prepare_fiber(thread);
}

}  // namespace

Block& Blocks::new_block() {
    const std::size_t first_stack = blocks_.size() * threads_;
    Block& block = blocks_.emplace_back();
    block.threads.resize(threads_);
    block.warps.resize((threads_ + limits::warp_size - 1) / limits::warp_size);
    for (unsigned id = 0; id < threads_; ++id) {
        Thread& thread = block.threads[id];
        thread.id = id;
        thread.index = coordinates(id, launch_.plan.block);
        thread.warp = &block.warps[id / limits::warp_size];
        thread.block = &block;
        thread.worker = &worker_;
        thread.launch = &launch_;
        thread.device = &launch_.device;
        thread.stack_top = stack_top(worker_, first_stack + id);
        thread.warp->threads = &block.threads[id - thread.lane()];
        thread.warp->exist |= lane_bit(thread.lane());
    }
    return block;
}

Block& Blocks::start(std::uint64_t id) {
    Block& block = idle_.empty() ? new_block() : *idle_.back();
    if (!idle_.empty()) {
        idle_.pop_back();
    }
    block.id = id;
    block.index = coordinates(id, launch_.plan.grid);
    block.live = threads_;
    block.global_requests = 0;
    block.start = launch_.device.operations.tick();
    block.resumed = block.start;
    block.barrier = block.start;
    block.was_suspended = false;
    block.work_of_others = worker_.work;
    block.finished_at = 0;
    block.widest_fence.reset();
    block.first_at_end.reset();
    block.learned = false;
    block.knowledge.clear();
    block.claims.clear();
    block.claims_overlap = false;
    for (Warp& warp : block.warps) {
        warp.live = warp.exist;
        warp.ready = warp.exist;
        warp.barriers.clear();
        warp.exchanges.clear();
        warp.first_split_meeting = 0;
    }
    std::for_each(block.threads.begin(), block.threads.end(), reset);
    worker_.displaced_reads.clear();
    return block;
}

}  // namespace sim::detail
