#include <check/budget.hpp>
#include <check/launches.hpp>
#include <check/matvec_costs.hpp>
#include <check/teamwork.hpp>

#include "weights.hpp"

// Its rows are a multiple of 8 long, and of no higher power of two.
constexpr check::MatvecShape counted_shape{128, 1000};

// A wide load fills half a sector wherever it lies, which is enough for require_neighbouring_reads().
static void require_full_sectors(const check::MatvecLaunch& made) {
    const check::Counter fetched = [](const sim::Counts& counts) { return 32 * counts.global_loads.sectors; };
    check::require_within(made.situation, {made.launch},
                          {"bytes fetched for each byte loaded", fetched,
                           static_cast<double>(made.launch.counts.global_loads.bytes), 1.5,
                           "does each lane have a stretch of the row to itself? In one load, lane 1 should "
                           "begin where lane 0 ends."});
}

static void require_shared_rows(const check::MatvecLaunch& made) {
    check::require_neighbouring_reads(made.launch);
    require_full_sectors(made);
    check::require_shuffles(made.situation, {made.launch}, made.launch.grid.count());
    check::require_shared_work(made.situation, {made.launch}, made.weights * sizeof(bf16));
}

static void require_wide_loads(const check::MatvecLaunch& made) {
    check::require_loads_a_weight(made, 0.3,
                                  "how many bf16s could one load bring? The loads of x count too.");
}

void require_shared_rows() {
    for (const check::MatvecLaunch& made : check::matvec_launches<Bf16Weights>(counted_shape)) {
        require_shared_rows(made);
    }
}

void require_wide_loads() {
    for (const check::MatvecLaunch& made : check::matvec_launches<Bf16Weights>(counted_shape)) {
        require_wide_loads(made);
    }
}

void require_fused_swiglu() {
    const check::MatvecLaunch made = check::swiglu_launch<Bf16Weights>(counted_shape);
    require_shared_rows(made);
    require_wide_loads(made);
}
