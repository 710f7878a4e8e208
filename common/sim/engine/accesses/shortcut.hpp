// Settles the commonest accesses in a fraction of the steps that device_access() takes: a lane joins the
// request that an earlier lane has opened, and finds nothing amiss in its one cell.
//
// It decides nothing else. At the first doubt it returns false, having changed nothing, and the access goes
// the long way. A traced launch always does, which lets a test compare the two.
#pragma once

#include "engine/races/readers.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "state/device.hpp"

namespace sim::detail {

// What distance() comes to in a routine launch.
SIM_INLINE Distance routine_distance(Stamp earlier, const Thread& thread) {
    const Time time = earlier.time();
    if (time < thread.block->barrier) {
        const bool by_other_block = time < thread.block->start && time >= thread.launch->start;
        return by_other_block ? Distance::other_block : Distance::ordered;
    }
    if ((earlier.thread() ^ thread.id) >= limits::warp_size) {
        return Distance::other_warp;
    }
    if (earlier.thread() == thread.id || time < thread.warp->barriers.whole_warp()) {
        return Distance::ordered;
    }
    return Distance::other_lane;
}

SIM_INLINE bool is_routinely_ordered(Stamp earlier, const Thread& thread) {
    return routine_distance(earlier, thread) == Distance::ordered;
}

SIM_INLINE bool may_load(const Thread& thread, const Allocation& allocation, const Cell& cell) {
    return cell.written_since(fresh_since(allocation, thread)) && is_routinely_ordered(cell.write, thread);
}

SIM_INLINE bool may_store(const Thread& thread, const Allocation& allocation, const Cell& cell) {
    return !thread.worker->suspicion &&
           (is_left_over(cell, allocation, thread) ||
            (is_routinely_ordered(cell.write, thread) && is_routinely_ordered(cell.reads[0], thread) &&
             is_routinely_ordered(cell.reads[1], thread)));
}

// The one of a cell's reads that the running thread's replaces, which is logged if it may still matter.
SIM_INLINE Stamp& vacate_read(const Thread& thread, Cell& cell, Allocation& allocation, std::size_t offset,
                              std::size_t size) {
    const Distance first = routine_distance(cell.reads[0], thread);
    if (first == Distance::ordered) {
        return cell.reads[0];
    }
    const Distance second = routine_distance(cell.reads[1], thread);
    Stamp& read = cell.reads[first_gives_way(first, second) ? 0 : 1];
    const Distance apart = std::min(first, second);
    if (apart != Distance::ordered && apart != Distance::other_block) {
        thread.worker->displaced_reads.add(allocation, offset, size, read);
    }
    return read;
}

// For an Action::load or Action::store of a scalar or a vector.
template <Action Kind>
SIM_INLINE bool take_shortcut(Thread& thread, const void* address, std::size_t size, std::uintptr_t pc) {
    Tally* tally = thread.worker->counters.recent_tally(pc, Kind);
    if (tally == nullptr || !tally->request.has_room_for(thread.lane(), size) || thread.unwatched != 0 ||
        !thread.launch->is_routine()) {
        return false;
    }
    Allocation* allocation = tally->ordinary_allocation;
    if (allocation == nullptr || !allocation->holds(address, size)) {
        return false;
    }
    const std::size_t offset = allocation->offset_of(address);
    Page& page = allocation->shadow.page_at(offset);
    if (!page.is_one_cell(offset, size)) {
        return false;
    }
    Cell& cell = page.one_cell(offset % Page::size, size);
    if (writes(Kind) ? page.has_more_reads() || !may_store(thread, *allocation, cell)
                     : !may_load(thread, *allocation, cell)) {
        return false;
    }

    tally->request.add(thread.lane(), address);
    thread.worker->work += cost::access;
    const Stamp own(thread.device->operations.now(), thread.id, tally->site->id);
    if (writes(Kind)) {
        thread.global_stores += allocation->space != Space::shared ? 1 : 0;
        thread.note_store(address);
        cell = {own, {}};
    } else {
        thread.note_load(address, *tally->site);
        vacate_read(thread, cell, *allocation, offset, size) = own;
    }
    return true;
}

}  // namespace sim::detail
