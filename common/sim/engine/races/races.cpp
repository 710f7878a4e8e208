#include "engine/races/races.hpp"

#include <cstring>

#include "engine/races/flags.hpp"
#include "engine/races/peeks.hpp"
#include "report/mistakes/access_mistakes.hpp"
#include "report/mistakes/race_mistakes.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

Lanes pair_of(Stamp earlier, const Thread& thread) {
    return lane_bit(earlier.thread() % limits::warp_size) | lane_bit(thread.lane());
}

// Atomics never race with each other, and flags.cpp weighs the volatile accesses.
void examine_signals(Thread& thread, const Race& race, const Cell& cell) {
    const Action action = race.access.site->action;
    const Site& earlier_site = thread.device->sites.by_id(race.earlier.site());
    const Action earlier = earlier_site.action;
    const bool matters = action == Action::volatile_store || earlier == Action::volatile_load;
    if (!matters || (race.access.site->is_atomic() && earlier_site.is_atomic()) ||
        is_ordered(race.earlier, thread)) {
        return;
    }
    if (earlier == Action::volatile_load) {
        weigh_write_after_volatile_load(thread, race);
    } else {
        weigh_volatile_store(thread, race, cell);
    }
}

}  // namespace

Distance distance_within_block(Stamp earlier, const Thread& thread) {
    if (earlier.thread() / limits::warp_size != thread.id / limits::warp_size) {
        return Distance::other_warp;
    }
    return thread.warp->barriers.met_since(earlier.time(), pair_of(earlier, thread)) ? Distance::ordered
                                                                                     : Distance::other_lane;
}

Distance distance_beyond_turn(Stamp earlier, const Thread& thread) {
    const Launch& launch = *thread.launch;
    const Block& block = *thread.block;
    const Time time = earlier.time();
    if (time < launch.start) {
        return thread.device->operations.ended_by(time, launch.issued.after) ? Distance::ordered
                                                                             : Distance::other_operation;
    }
    if (time < block.start || launch.block_at(time) != block.id) {
        return Distance::other_block;
    }
    return time < block.barrier || earlier.thread() == thread.id ? Distance::ordered
                                                                 : distance_within_block(earlier, thread);
}

bool is_ordered(Stamp earlier, const Thread& thread) {
    const Distance apart = distance(earlier, thread);
    if (apart == Distance::ordered || apart == Distance::other_operation) {
        return apart == Distance::ordered;
    }
    const Action action = thread.device->sites.by_id(earlier.site()).action;
    const Question question{earlier, signals(action), thread.launch->block_at(earlier.time()),
                            thread.block->id};
    return covers(thread.knowledge, question) || covers(thread.block->knowledge, question) ||
           (apart == Distance::other_lane && !writes(action) &&
            thread.warp->exchanges.met_since(earlier.time(), pair_of(earlier, thread)));
}

void examine(Thread& thread, const Access& access, const Cell& cell, Stamp earlier) {
    Launch& launch = *thread.launch;
    const Site& earlier_site = thread.device->sites.by_id(earlier.site());
    const Action action = access.site->action;
    const Race race{access, earlier};
    if (signals(action) && signals(earlier_site.action)) {
        examine_signals(thread, race, cell);
    } else if (is_ordered(earlier, thread)) {
        return;
    } else if (earlier.time() < launch.start) {
        report_race_between_operations(launch, race, earlier == cell.write || writes(earlier_site.action));
    } else if (action == Action::load && earlier_site.action == Action::atomic) {
        weigh_load_after_atomic(thread, race);
    } else if (action == Action::atomic && earlier_site.action == Action::load) {
        weigh_atomic_after_load(thread, race);
    } else if (action != Action::atomic && writes(earlier_site.action)) {
        suspect(thread, race);
    } else {
        report_race(launch, race, false);
    }
}

void suspect(Thread& thread, const Race& race) {
    if (thread.worker->suspicion) {
        return;
    }
    Suspicion suspicion{race, {}};
    if (race.access.size > suspicion.value_before.size()) {
        report_race(*thread.launch, race, false);
        return;
    }
    std::memcpy(suspicion.value_before.data(), race.access.address, race.access.size);
    thread.worker->suspicion = suspicion;
}

void resolve_suspicion(Thread& thread, const void* next_store) {
    const Suspicion suspicion = *std::exchange(thread.worker->suspicion, std::nullopt);
    const Access& access = suspicion.race.access;
    if (!writes(access.site->action)) {
        report_race(*thread.launch, suspicion.race, next_store == access.address);
    } else if (std::memcmp(suspicion.value_before.data(), access.address, access.size) != 0) {
        report_race(*thread.launch, suspicion.race, false);
    }
}

void report_causes_first(Thread& thread) {
    settle_suspicion(thread);
    report_held_read(*thread.launch, thread.block->unwritten_read);
    report_held_read(*thread.launch, thread.launch->unwritten_read);
}

}  // namespace sim::detail
