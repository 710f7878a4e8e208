#include "engine/races/peeks.hpp"

#include "engine/races/flags.hpp"
#include "engine/races/races.hpp"
#include "report/mistakes/race_mistakes.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr std::size_t most_changed_words = std::size_t{1} << 18;

// Calls `visit` with the number of each 4-byte word that an access touches.
template <typename Visit>
void each_word(const void* address, std::size_t size, Visit visit) {
    const auto first = reinterpret_cast<std::uintptr_t>(address);
    for (std::uintptr_t word = first / 4; word <= (first + size - 1) / 4; ++word) {
        visit(word);
    }
}

// Whether an atomic has changed the place, with nothing to order that before the thread.
bool is_changing(const Thread& thread, const Access& access) {
    const Peeks& peeks = thread.launch->peeks;
    bool changing = peeks.changes_lost;
    each_word(access.address, access.size, [&](std::uintptr_t word) {
        const auto found = peeks.changes.find(word);
        changing = changing || (found != peeks.changes.end() &&
                                (found->second.contested || !is_ordered(found->second.last, thread)));
    });
    return changing;
}

void weigh_load(const Thread& thread, SiteId load, const Race& race) {
    Peeks& peeks = thread.launch->peeks;
    if (peeks.races.count(load) > 0) {
        return;
    }
    if (is_changing(thread, race.access)) {
        peeks.races.emplace(load, race);
    } else {
        each_word(race.access.address, race.access.size,
                  [&](std::uintptr_t word) { peeks.if_changed.try_emplace({word, load}, race); });
    }
}

}  // namespace

void weigh_atomic_after_load(Thread& thread, const Race& race) {
    weigh_load(thread, race.earlier.site(), race);
}

void note_change(Thread& thread, const void* address, std::size_t size, SiteId site) {
    Peeks& peeks = thread.launch->peeks;
    const Stamp own(thread.device->operations.now(), thread.id, site);
    each_word(address, size, [&](std::uintptr_t word) {
        auto waiting = peeks.if_changed.lower_bound({word, no_site});
        for (; waiting != peeks.if_changed.end() && waiting->first.first == word;
             waiting = peeks.if_changed.erase(waiting)) {
            peeks.races.try_emplace(waiting->first.second, waiting->second);
        }
        peeks.changes_lost = peeks.changes.size() >= most_changed_words;
        if (!peeks.changes_lost) {
            Peeks::Change& change = peeks.changes.try_emplace(word, Peeks::Change{own}).first->second;
            change = {own, change.contested || !is_ordered(change.last, thread)};
        }
    });
}

void weigh_load_after_atomic(Thread& thread, const Race& race) {
    Launch& launch = *thread.launch;
    const Access& access = race.access;
    Site& load = thread.device->sites.by_id(access.site->id);
    weigh_load(thread, load.id, race);
    const auto swap = launch.peeks.swapped.find(load.id);
    if (swap != launch.peeks.swapped.end() && swap->second.address == access.address &&
        !load.habits.loses_swaps && !thread.worker->hidden &&
        swap->second.value != value_at(access.address, access.size)) {
        show_old_value(*thread.worker, access, swap->second.value);
        thread.lost_swap_at = access.address;
        thread.lost_swap_load = &load;
    }
}

Site* begin_peek(Thread& thread, const void* address, std::size_t size, Update update) {
    if (update == Update::swaps && thread.lost_swap_at == address) {
        Habits& habits = thread.lost_swap_load->habits;
        habits.retries = habits.retries || habits.loses_swaps;
        habits.loses_swaps = true;
    }
    if (std::exchange(thread.last_loaded, nullptr) != address) {
        return nullptr;
    }
    Site& load = *thread.last_load;
    const bool tested = thread.branches != thread.branches_at_load;
    if (update == Update::swaps && !tested) {
        thread.launch->peeks.swapped[load.id] = {address, value_at(address, size)};
    }
    const bool spares = tested && (update != Update::counts || load.action == Action::volatile_load);
    (update == Update::swaps || spares ? load.habits.peeks : load.habits.decides) = true;
    return &load;
}

void end_peek(Launch& launch, Site& load, Update update, std::uint64_t value) {
    // Threads may all exchange the same value, to claim a place. Among different ones, the last would win.
    if (update == Update::replaces &&
        launch.peeks.exchanged.try_emplace(load.id, value).first->second != value) {
        load.habits.decides = true;
    }
    // At once, since the wrong value may soon cause another mistake.
    if (const auto found = launch.peeks.races.find(load.id);
        load.habits.decides && found != launch.peeks.races.end()) {
        report_race(launch, found->second, false);
    }
}

void report_loads_beside_atomics(const Launch& launch) {
    for (const auto& [load, race] : launch.peeks.races) {
        const Habits& habits = launch.device.sites.by_id(load).habits;
        if (!habits.peeks || habits.decides) {
            report_race(launch, race, false);
        } else if (habits.loses_swaps && !habits.retries) {
            report_swap_without_retry(launch.device.sites.by_id(load));
        }
    }
}

}  // namespace sim::detail
