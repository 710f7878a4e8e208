// Atomics, fences and volatile accesses: how threads signal to each other, and how they wait.
#include <algorithm>

#include "engine/accesses/device_access.hpp"
#include "engine/races/peeks.hpp"
#include "engine/races/races.hpp"
#include "report/mistakes/access_mistakes.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr unsigned repeats_before_stalling = 3;

bool only_moves(Update kind) {
    return kind == Update::loads || kind == Update::stores;
}

// A thread that keeps finding the same value in the same place is waiting, and must let the others run.
void poll(Thread& thread, const void* address, std::uint64_t value, SiteId site) {
    auto& polls = thread.polls;
    auto* known = std::find_if(polls.begin(), polls.end(),
                               [&](const Poll& old) { return old.site == site && old.address == address; });
    thread.has_polled = true;
    thread.worker->work += cost::poll;
    const Poll read{address, value, site, 0, thread.branches, stores_beside(thread, address)};
    if (known == polls.end()) {
        std::rotate(polls.rbegin(), polls.rbegin() + 1, polls.rend());
        polls.front() = read;
        return;
    }
    const Poll before = std::exchange(*known, read);
    if (before.value != value) {
        return;
    }
    known->repeats = before.repeats + 1;
    if (before.stores == read.stores && !thread.device->sites.by_id(site).habits.waits) {
        note_waiting(thread, address);
    }
    if (known->repeats >= repeats_before_stalling) {
        thread.warp->stalled |= lane_bit(thread.lane());
    }
}

void acquire(Thread& thread, const void* address) {
    const auto& signals = thread.launch->signals;
    if (const auto found = signals.find(address); found != signals.end()) {
        learn(thread.knowledge, found->second.latest());
        thread.block->learned = true;
    }
}

// A fence by any thread of the block will do for what the block did before its last barrier.
void release(Thread& thread, const void* address) {
    Block& block = *thread.block;
    block.progressed = true;
    if (!block.widest_fence) {
        return;
    }
    Knowledge known = thread.knowledge;
    for (const Seen& seen : block.knowledge) {
        learn(known, seen);
    }
    thread.launch->signals[address].add(
        {block.id, thread.id, block.widest_fence == Scope::block, block.barrier,
         thread.warp->barriers.whole_warp(), thread.fenced_at, thread.device->operations.now()},
        known);
}

}  // namespace

void signal_through(Thread& thread, const Access& access) {
    thread.launch->has_signals = true;
    if (access.site->action == Action::volatile_store) {
        release(thread, access.address);
        return;
    }
    if (!thread.worker->hidden) {
        acquire(thread, access.address);
    }
    if (access.site->action == Action::volatile_load) {
        poll(thread, access.address, value_at(access.address, access.size), access.site->id);
    }
}

void fence(Scope scope) {
    Thread& thread = device_thread("__threadfence");
    thread.block->widest_fence = std::max(thread.block->widest_fence.value_or(scope), scope);
    thread.fenced_at = thread.device->operations.tick();
    thread.just_fenced = true;
    thread.launch->has_signals = true;
    keep_displaced_reads(thread);
}

void begin_atomic(void* address, std::size_t size, bool can_wait, Update kind) {
    const std::uintptr_t pc = SIM_CALLER.pc;
    Thread& thread = device_thread("an atomic function");
    if (reinterpret_cast<std::uintptr_t>(address) % size != 0) {
        report_causes_first(thread);
        report_misaligned(thread, address, size, "an atomic", pc);
        abandon_launch(thread, cudaErrorMisalignedAddress);
    }
    end_trial(*thread.worker);
    Site* peek = nullptr;
    if (only_moves(kind)) {
        check_atomic_move(thread, address, size, kind, pc);
    } else {
        peek = begin_peek(thread, address, size, kind);
        device_access<Action::atomic>(thread, address, size, true, pc);
    }
    if (thread.device->memory.find(address) == nullptr) {
        report_atomic_on_local(thread, pc);
        abandon_launch(thread, cudaErrorInvalidAddressSpace);
    }
    thread.worker->atomic = {
        address, size, value_at(address, size), &site_at(thread, pc, Action::atomic), peek, kind, can_wait};
    ++thread.unwatched;
}

void end_atomic() {
    Thread& thread = *current_thread;
    const RunningAtomic& update = thread.worker->atomic;
    --thread.unwatched;
    if (only_moves(update.kind)) {
        return;
    }
    const std::uint64_t value = value_at(update.address, update.size);
    const bool changed = value != update.value_before;
    if (update.kind == Update::bounds || (update.kind == Update::counts && changed)) {
        update.site->habits.accumulates = true;
    }
    weigh_atomic(thread, update.address);
    if (changed) {
        note_change(thread, update.address, update.size, update.site->id);
    }
    if (update.peek != nullptr) {
        end_peek(*thread.launch, *update.peek, update.kind, value);
    }
    if (changed || !update.can_wait) {
        release(thread, update.address);
    } else {
        poll(thread, update.address, update.value_before, update.site->id);
    }
}

}  // namespace sim::detail
