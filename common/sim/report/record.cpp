// <sim/record.hpp>: what a test may ask about the run.
#include <sim/busiest_block.hpp>
#include <sim/record.hpp>

#include <algorithm>

#include "state/device.hpp"

namespace sim {

using namespace detail;

std::vector<Operation> Record::of_kind(Kind kind) const {
    std::vector<Operation> found;
    std::copy_if(operations.begin(), operations.end(), std::back_inserter(found),
                 [kind](const Operation& operation) { return operation.kind == kind; });
    return found;
}

Record record() {
    const auto lock = lock_simulator();
    the_device().refuse_without_record("a record");
    const auto& recording = the_device().recording;
    Record result{{}, the_device().calls.counts, recording.ranges, the_device().migration};
    for (std::size_t id = recording.first_operation; id < the_device().operations.all().size(); ++id) {
        result.operations.push_back(the_device().operations.all()[id].operation);
    }
    return result;
}

void clear_record() {
    const auto lock = lock_simulator();
    the_device().recording = {the_device().operations.all().size(), {}, {}};
    the_device().calls.counts.clear();
    the_device().migration = {};
}

SourceLine issued_at(const Operation& operation) {
    const auto lock = lock_simulator();
    return the_device().operations.all().at(operation.id).where.line();
}

std::vector<LineCounts> counts_by_line(const Operation& launch) {
    const auto lock = lock_simulator();
    const std::vector<SiteCounts>& sites = the_device().operations.all().at(launch.id).counts_by_site;
    std::vector<Trace> traces;
    traces.reserve(sites.size());
    for (const SiteCounts& site : sites) {
        traces.emplace_back(the_device().sites.by_id(site.site).pc);
    }
    Trace::prepare(traces);
    std::map<std::pair<std::string, int>, Counts> by_line;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const SourceLine where = traces[i].line();
        by_line[{where.file, where.line}] += sites[i].counts;
    }
    std::vector<LineCounts> lines;
    lines.reserve(by_line.size());
    for (const auto& [where, counts] : by_line) {
        lines.push_back({{where.first, where.second}, counts});
    }
    return lines;
}

std::uint64_t most_requests_by_block(const Operation& launch) {
    const auto lock = lock_simulator();
    return the_device().operations.all().at(launch.id).most_requests_by_block;
}

bool ordered(const Operation& first, const Operation& second) {
    const auto lock = lock_simulator();
    return the_device().operations.all().at(first.id).ended_by(
        the_device().operations.all().at(second.id).after);
}

bool host_has_waited() {
    const auto lock = lock_simulator();
    the_device().refuse_without_record("a record");
    return the_device().operations.settled_until(the_device().operations.host_clock()) >
           the_device().operations.now();
}

std::size_t live_allocations() {
    const auto lock = lock_simulator();
    return the_device().memory.live().size();
}

void name_allocation(const void* pointer, const std::string& name) {
    const auto lock = lock_simulator();
    if (Allocation* allocation = the_device().memory.find(pointer)) {
        allocation->name = name;
    }
}

}  // namespace sim
