#include <cstddef>
#include <string>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/local_memory.hpp>
#include <check/stage.hpp>
#include <sim/record.hpp>

#include "normalising.hpp"

constexpr int kept_cols = 4096;

// The simulator does not count passes over local memory, which a row makes if a block's threads keep it
// there.
static void require_no_row_in_local_memory(const std::string& situation, const sim::Operation& launch) {
    if (launch.resources &&
        launch.resources->stack_bytes * launch.block.count() >= kept_cols * sizeof(bf16)) {
        check::reject_local_memory(situation, launch, "A block must have less of it than a row takes.",
                                   "a thread's array goes there unless the compiler knows every index.");
    }
}

static sim::Operation require_fusion(int rows) {
    const NormInput input = random_rows(rows, kept_cols);
    const std::string situation = situation_of(input);
    const auto bytes = input.x.size() * sizeof(bf16);
    Trial trial(input);
    sim::clear_record();
    trial.call();
    const std::size_t operations = sim::record().operations.size();
    trial.require_results();
    sim::Operation launch = check::only_launch(2 * bytes);
    check::require(
        operations == 1,
        situation + ", the values are right, but the kernel must do it all, with no copy or memset.",
        check::wrong_way);
    check::require_within(situation, {launch},
                          {"passes over memory", check::global_bytes, static_cast<double>(bytes), 5.1,
                           "is the new residual read back? Where could a thread keep its part of the row "
                           "until the scale is known?"});
    require_no_row_in_local_memory(situation, launch);
    return launch;
}

TEST_CASE("one kernel moves each array once, 16 bytes at a time") {
    check::stage(4, stages, "fusion");
    constexpr int rows = 32;
    const std::string situation = "with 32 rows of 4096";
    const sim::Operation launch = require_fusion(rows);
    check::require_parallel(launch);
    // With one row, nothing that is saved on `weight` can pay for reading the row twice.
    require_fusion(1);

    check::stage(5, stages, "wide loads and stores");
    const auto accesses = [](const sim::Counts& counts) {
        return counts.global_loads.lanes + counts.global_stores.lanes;
    };
    check::require_within(situation, {launch},
                          {"loads and stores for every 8 elements", accesses, rows * kept_cols / 8.0, 5.1,
                           "how many bf16 fit in the 16 bytes that one instruction can move? Is a struct "
                           "of them copied whole into a variable, before its elements are used?"});
    check::require_neighbouring_reads(launch);
    if (!launch.resources && launch.counts.shared_stores.bytes < sizeof(bf16) * rows * kept_cols) {
        check::note_no_report("whether the row is in registers or in local memory");
    }
}
