// Checks, counts and stamps each access that a kernel makes.
#pragma once

#include <cstring>

#include "engine/races/copy_races.hpp"
#include "engine/races/flags.hpp"
#include "engine/races/races.hpp"
#include "engine/races/readers.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "state/device.hpp"

namespace sim::detail {

inline Site& site_at(Thread& thread, std::uintptr_t pc, Action action) {
    return *thread.worker->counters.tally_at(thread.device->sites, pc, action).site;
}

// An address that is in no live allocation: harmless if it is the thread's own stack or the compiler's
// constants, and otherwise the end of the launch.
void stray_access(Thread& thread, const void* address, std::size_t size, Action action, std::uintptr_t pc);

void check_local_access(Thread& thread, const void* address, std::size_t size, Action action,
                        std::uintptr_t pc);
void hold_unwritten_read(Thread& thread, const Access& access);
void touch_special_memory(Thread& thread, const Access& access, Allocation& allocation);

// For an atomic load or store, which is a volatile one that never races with another atomic.
void check_atomic_move(Thread& thread, const void* address, std::size_t size, Update kind, std::uintptr_t pc);

void signal_through(Thread& thread, const Access& access);

template <Action Kind>
SIM_INLINE void check_cell(Thread& thread, const Access& access, Allocation& allocation, Cell& cell,
                           std::size_t offset, Stamp own) {
    Launch& launch = *thread.launch;
    if (distance(cell.write, thread) != Distance::ordered) {
        examine(thread, access, cell, cell.write);
    }
    const std::array<Distance, 2> apart{distance(cell.reads[0], thread), distance(cell.reads[1], thread)};
    // Atomics are filed among the reads too, since several of them can be unordered at once.
    if (writes(Kind) || launch.has_signals) {
        for (std::size_t i = 0; i < apart.size(); ++i) {
            if (apart[i] != Distance::ordered &&
                (writes(Kind) || writes(thread.device->sites.by_id(cell.reads[i].site()).action))) {
                examine(thread, access, cell, cell.reads[i]);
            }
        }
        if (MoreReads* more = allocation.shadow.find_more_reads(offset)) {
            examine_more_reads(thread, access, cell, *more);
        }
    }
    if (Kind == Action::store) {
        // Storing the value that is there already excuses a race with the last writer. That writer stays
        // on record, since it would still race with a later store of another value.
        cell = {own, {thread.worker->suspicion ? cell.write : Stamp(), Stamp()}};
        return;
    }
    const std::size_t slot = first_gives_way(apart[0], apart[1]) ? 0 : 1;
    if (apart[slot] != Distance::ordered) {
        displace(thread,
                 {&allocation, offset, allocation.shadow.page_at(offset).cell_bytes(), cell.reads[slot]},
                 apart[slot]);
    }
    cell.reads[slot] = own;
    // A store of this launch stays on record: the atomics of other threads must be ordered after it too.
    if (Kind == Action::volatile_store ||
        (Kind == Action::atomic && (cell.write.time() < launch.start ||
                                    thread.device->sites.by_id(cell.write.site()).action == Kind))) {
        cell.write = own;
    }
}

template <Action Kind>
SIM_INLINE void check_cells(Thread& thread, const Access& access, Allocation& allocation) {
    const Time fresh = fresh_since(allocation, thread);
    const Stamp own(thread.device->operations.now(), thread.id, access.site->id);
    bool written = false;
    allocation.shadow.each_cell(allocation.offset_of(access.address), access.size,
                                [&](Cell& cell, std::size_t offset) __attribute__((always_inline)) {
                                    if (is_left_over(cell, allocation, thread)) {
                                        cell = {};
                                    }
                                    written = written || cell.written_since(fresh);
                                    check_cell<Kind>(thread, access, allocation, cell, offset, own);
                                });
    // One written byte is enough: the rest may be a struct's padding.
    if (!written && Kind != Action::store && Kind != Action::volatile_store) {
        hold_unwritten_read(thread, access);
    }
}

template <Action Kind>
SIM_INLINE void check_access(Thread& thread, Allocation& allocation, const void* address, std::size_t size,
                             bool aligned, std::uintptr_t pc) {
    Launch& launch = *thread.launch;
    Device& device = *thread.device;
    Worker& worker = *thread.worker;
    Tally& tally = worker.counters.tally_at(device.sites, pc, Kind);
    Site& site = *tally.site;
    const Space space = allocation.space;
    const Access access{
        thread.block->id, thread.id, &site, &allocation, static_cast<const std::byte*>(address), size};
    if (launch.logs_accesses) {
        device.access_log.add(access);
    }
    worker.work += cost::access;
    worker.counters.add(tally, thread.lane(), address, size, space, aligned);
    const bool ordinary = space == Space::global || space == Space::shared;
    tally.ordinary_allocation = ordinary ? &allocation : nullptr;
    if (!ordinary) {
        touch_special_memory(thread, access, allocation);
    }
    if (writes(Kind) && thread.has_polled) {
        note_write_after_polls(thread, access);
    }
    if (signals(Kind)) {
        weigh_signal(thread, access, allocation);
        signal_through(thread, access);
    }
    if (!writes(Kind)) {
        thread.note_load(address, site);
    } else if (Kind == Action::store) {
        thread.note_store(address);
    }
    if (writes(Kind) && space != Space::shared) {
        ++thread.global_stores;
    }
    if (launch.has_async_copies && space == Space::shared) {
        check_beside_copies(thread, access);
    }
    check_cells<Kind>(thread, access, allocation);
}

void store_after_fence(Thread& thread, Allocation& allocation, const void* address, std::size_t size,
                       std::uintptr_t pc);

template <Action Kind>
SIM_INLINE void device_access(Thread& thread, const void* address, std::size_t size, bool aligned,
                              std::uintptr_t pc) {
    if (thread.unwatched != 0) {
        return;
    }
    end_trial(*thread.worker);
    if (writes(Kind)) {
        settle_suspicion(thread, address);
    }
    Allocation* allocation = thread.device->memory.find(address);
    if (allocation == nullptr || !allocation->holds(address, size)) {
        if (thread.stack_top - reinterpret_cast<std::uintptr_t>(address) >= stack_bytes) {
            stray_access(thread, address, size, Kind, pc);
        } else if (thread.local_arrays != nullptr || thread.unset_locals != nullptr) {
            check_local_access(thread, address, size, Kind, pc);
        }
    } else if (std::exchange(thread.just_fenced, false) && Kind == Action::store && aligned) {
        store_after_fence(thread, *allocation, address, size, pc);
    } else {
        check_access<Kind>(thread, *allocation, address, size, aligned, pc);
    }
}

}  // namespace sim::detail
