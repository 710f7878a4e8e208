// Operations and the order between them.
//
// Each launch or copy runs to its end at the moment it is issued. Whether a card would have kept that order
// is a separate question, answered by vector clocks: so the verdict does not depend on any schedule.
#pragma once

#include <sim/record.hpp>

#include <deque>
#include <vector>

#include "host/reporter.hpp"
#include "host/source.hpp"
#include "state/memory/shadow.hpp"
#include "state/order/clock.hpp"

namespace sim::detail {

struct SiteCounts {
    SiteId site;
    Counts counts;
};

struct Issued {
    Operation operation;
    Trace where;
    Time start = never;
    Timeline timeline = 0;
    std::size_t position = 0;  // in its timeline
    Clock after;               // what has ended when it starts
    std::vector<SiteCounts> counts_by_site;
    std::uint64_t most_requests_by_block = 0;

    [[nodiscard]] bool ended_by(const Clock& clock) const { return position < clock.ended(timeline); }
};

class Operations {
public:
    Operations(Clocks& clocks, const Reporter& reporter) : clocks_(clocks), reporter_(reporter) {}

    [[nodiscard]] Time now() const { return now_; }
    Time tick();

    Timeline new_timeline() { return timelines_++; }

    // Starts an operation after all that `clock` holds, and adds the operation to `clock`.
    Issued& begin(const Operation& operation, const Trace& where, Timeline timeline, Clock& clock);

    [[nodiscard]] const std::deque<Issued>& all() const { return operations_; }
    const Issued& running_at(Time time);
    [[nodiscard]] Clock everything() const { return everything_; }

    // Every access before this time belongs to an operation that `clock` holds.
    Time settled_until(const Clock& clock);
    bool ended_by(Time time, const Clock& clock);

    // What the host has waited for. All host threads share one clock.
    [[nodiscard]] const Clock& host_clock() const { return host_; }
    void host_waits_for(const Clock& clock);

    bool keeps_all = true;  // or else a launch, a copy or a memset makes room for the next operation

private:
    Clocks& clocks_;
    const Reporter& reporter_;
    Time now_ = long_ago + 1;
    std::deque<Issued> operations_;
    Timeline timelines_ = 0;
    Clock everything_;
    Clock host_;
    const Issued* last_found_ = nullptr;  // neighbouring accesses nearly always ask for the same operation
    Time last_found_until_ = never;
};

}  // namespace sim::detail
