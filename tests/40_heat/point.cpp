#include <cstdint>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/local_memory.hpp>
#include <check/recorded.hpp>
#include <check/stage.hpp>
#include <check/teamwork.hpp>
#include <sim/record.hpp>

#include "diffusing.hpp"

// What the call did, without the check's own copies.
static sim::Record record_of(Box box, int steps) {
    sim::Record call;
    require_diffuses(box, steps, [&](auto... arguments) {
        sim::clear_record();
        float* result = diffuse(arguments...);
        call = sim::record();
        return result;
    });
    check::require_stays_on_device(with_box(box, steps), call, "both buffers can stay on the device.");
    return call;
}

// A float4 counts as four, and shared memory like global: only a register saves a read.
static std::uint64_t floats_read(const sim::Counts& counts) {
    return (counts.global_loads.bytes + counts.shared_loads.bytes) / sizeof(float);
}

static void require_no_copy_each_step(Box box, int steps, const sim::Record& call) {
    std::uint64_t written = check::total(call.launches(), [](const sim::Counts& counts) {
        return counts.global_stores.bytes + counts.global_atomics.bytes;
    });
    for (const sim::Operation& operation : call.operations) {
        written +=
            operation.kind == sim::Kind::copy || operation.kind == sim::Kind::memset ? operation.bytes : 0;
    }
    // Half a box more, for walls that are written twice and constants that are sent.
    const double boxes = static_cast<double>(written) / (sizeof(float) * box.size());
    check::require(boxes <= steps + 1.5,
                   with_box(box, steps) + ", the values are right, but kernels and copies write the box " +
                       check::number(boxes) +
                       " times. Once a step is enough.\n  hint: the next step must read what this one wrote. "
                       "Do the cells have to move for that?",
                   {"copies between steps"});
}

static void require_in_registers(const std::string& situation, const std::vector<sim::Operation>& launches) {
    for (const sim::Operation& launch : launches) {
        if (!launch.resources) {
            check::note_no_report("whether a thread keeps its cells in registers or in local memory");
            return;
        }
        if (launch.resources->stack_bytes >= launch.resources->spill_bytes + 3 * sizeof(float)) {
            check::reject_local_memory(situation, launch, "No array may lie there.",
                                       "an array goes there unless the compiler knows every index. How many "
                                       "cells of its column does a thread need at a time?");
        }
    }
}

TEST_CASE("the buffers swap, and threads march") {
    const Box box{128, 64, 64};
    const int steps = 3;
    const std::string situation = with_box(box, steps);
    const double updates = static_cast<double>(box.size()) * steps;

    check::stage(2, 3, "the steps");
    const sim::Record call = record_of(box, steps);
    const std::vector<sim::Operation> launches = call.launches();
    const sim::Operation busiest =
        check::require_shared_work(situation, launches, sizeof(float) * box.size());
    require_no_copy_each_step(box, steps, call);

    check::stage(3, 3, "the march");
    check::require_within(situation, launches,
                          {"reads of memory a cell and step", floats_read, updates, 6,
                           "a thread that goes on to the cell above already holds two of that cell's seven "
                           "values. Does it load them again?"});
    require_in_registers(situation, launches);
    check::require_neighbouring_reads(busiest);

    const Box tower{16, 4, 512};
    check::require_shared_work(with_box(tower, 1), record_of(tower, 1).launches(),
                               sizeof(float) * tower.size());
}
