// A site is one load, store or atomic in the compiled program.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "host/reporter.hpp"
#include "state/memory/shadow.hpp"

namespace sim::detail {

enum class Action : std::uint8_t { load, store, volatile_load, volatile_store, atomic };

constexpr bool writes(Action action) {
    return action != Action::load && action != Action::volatile_load;
}

// Whether threads may use such accesses to talk to each other.
constexpr bool signals(Action action) {
    return action != Action::load && action != Action::store;
}

// What threads have been seen to do with a site's value. It tells a harmless race from a mistake.
struct Habits {
    bool waits = false;        // a volatile load that is repeated until the value changes
    bool copied = false;       // a volatile load whose value goes untested into a store
    bool relayed = false;      // a volatile load that one thread makes for its block
    bool peeks = false;        // a load that only spares or prepares an atomic on the same address
    bool decides = false;      // a load that decides what such an atomic writes
    bool guards = false;       // a load that is tested, and then followed by a plain store to its address
    bool loses_swaps = false;  // a load whose atomicCAS has failed,
    bool retries = false;      // and has then been tried again
    bool accumulates = false;  // an atomic that builds on the value, where a lock's would only test it
};

struct Site {
    SiteId id = no_site;
    std::uintptr_t pc = 0;
    Action action = Action::load;
    bool copies = false;       // one end of an asynchronous copy
    bool indivisible = false;  // an atomic load or store, whose action is the volatile one
    Habits habits;

    [[nodiscard]] bool is_atomic() const { return indivisible || action == Action::atomic; }
};

class Sites {
public:
    explicit Sites(const Reporter& reporter);

    // Slow: a worker's counters keep the sites that it has met.
    Site& at(std::uintptr_t pc, Action action);

    [[nodiscard]] Site& by_id(SiteId id) const { return *by_id_[id]; }

private:
    Site& add();

    const Reporter& reporter_;
    std::vector<std::unique_ptr<Site>> by_id_;
    std::map<std::pair<std::uintptr_t, Action>, Site*> by_place_;
};

}  // namespace sim::detail
