#include <vector>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/matvec_costs.hpp>
#include <check/stage.hpp>
#include <check/teamwork.hpp>
#include <sim/record.hpp>

#include "weights.hpp"

// Its rows end in a piece that is not full, which is no excuse for narrow loads of the others.
constexpr check::MatvecShape counted_shape{128, 1000};

template <typename Weights>
static std::vector<check::MatvecLaunch> require_wide_loads() {
    std::vector<check::MatvecLaunch> launches = check::matvec_launches<Weights>(counted_shape);
    launches.push_back(check::swiglu_launch<Weights>(counted_shape));
    for (const check::MatvecLaunch& made : launches) {
        check::require_loads_a_weight(
            made, 0.3, "how many codes could one load bring? The loads of x and of scales count too.");
        check::require_shuffles(made.situation, {made.launch}, made.launch.grid.count());
        check::require_shared_work(made.situation, {made.launch}, made.weights / 2);
    }
    return launches;
}

static void require_shared_x(const std::vector<check::MatvecLaunch>& launches, double limit) {
    const check::Counter bytes = [](const sim::Counts& counts) { return counts.global_loads.bytes; };
    for (const check::MatvecLaunch& made : launches) {
        check::require_within(made.situation, {made.launch},
                              {"bytes loaded a weight", bytes, made.weights, limit,
                               "an element of x has two bytes. How many weights can one load of it serve?"});
    }
}

TEST_CASE("codes arrive in wide loads, and rows share their loads of x") {
    check::stage(2, stages, "int8 in pieces");
    const auto in_int8 = require_wide_loads<Int8Weights>();
    check::stage(3, stages, "int4 in pieces");
    const auto in_int4 = require_wide_loads<Int4Weights>();
    check::stage(4, stages, "sharing x");
    require_shared_x(in_int8, 2.5);
    require_shared_x(in_int4, 2);
}
