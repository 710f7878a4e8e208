// What an estimate says.
#include <check/catch.hpp>

#include "estimate/words.hpp"
#include "made_up.hpp"

using namespace steps;
using namespace steps::estimate;
using namespace steps::testing;

namespace {

std::string advice_on(const sim::LaunchWork& launch) {
    CardModel card = round_card();
    card.shared_cycles = card.double_cycles = card.integer_hot_lane_ns = 1;
    return advice(launch, estimate_launch(launch, card));
}

}  // namespace

TEST_CASE("a time has two digits") {
    CHECK(duration_text(0.00368) == "3.7 us");
    CHECK(duration_text(0.00999) == "10 us");
    CHECK(duration_text(0.2349) == "230 us");
    CHECK(duration_text(0.9996) == "1.0 ms");
    CHECK(duration_text(471.3) == "470 ms");
    CHECK(duration_text(2500) == "2.5 s");
}

TEST_CASE("a report says that it is an estimate, and tells like launches once") {
    const sim::LaunchWork launch = launch_of(800, reading(1e6));
    const std::string text = report({launch, launch}, round_card());
    INFO(text);
    CHECK(starts_with(text, "Estimate for the Round card, not a measurement."));
    CHECK(contains(text,
                   "kernel<<<800, 256>>> at made_up.cu:20, launched 2 times\n"
                   "  estimated time  12 us\n"
                   "  limit           memory\n"));
    CHECK(contains(text, "100%  made_up.cu:7\n"));
    CHECK(ends_with(text, "All 2 launches: an estimated 24 us.\n"));
    CHECK(contains(report({}, round_card()), "launched no kernel"));
}

TEST_CASE("a report says when results are not valid, and which kernel depends on them") {
    sim::LaunchWork first = launch_of(800);
    first.name = "first";
    first.blocks_run = 5;
    sim::LaunchWork second = launch_of(1);
    second.depends_on = "first";
    const std::string text = report({first, second}, round_card());
    CHECK(contains(text, "results are NOT VALID: only a sample was run of first."));
    CHECK(contains(text, "It reads results of first"));
    CHECK(doubts(first).empty());

    first.is_cut_short = first.blocks_wait = true;
    first.resources = sim::Resources{255, 64, 64};
    CHECK(doubts(first).size() == 3);
}

TEST_CASE("a report of very many launches stays short, and counts them all") {
    std::vector<sim::LaunchWork> launches;
    for (unsigned blocks = 1; blocks <= 100; ++blocks) {
        launches.push_back(launch_of(blocks));
    }
    CHECK(contains(report(launches, round_card()), "All 100 launches: an estimated 200 us, with 60 that"));
}

TEST_CASE("the advice goes by the cause") {
    sim::Work work = reading(1e6);
    CHECK(contains(advice_on(launch_of(800, work)), "fewer bytes"));
    work.global_bytes /= 4;
    CHECK(contains(advice_on(launch_of(800, work)), "use only 25% of the sectors"));

    work = {};
    work.shared_passes = 1e6;
    CHECK(contains(advice_on(launch_of(800, work)), "several results, in registers"));
    work.shared_conflicts = 9e5;
    CHECK(contains(advice_on(launch_of(800, work)), "bank conflicts cause 90%"));
    work.local_loads = 2e6;
    CHECK(contains(advice_on(launch_of(800, work)), "local memory"));

    work = {};
    work.fp32 = 1e6;
    work.flops = 64e6;
    CHECK(contains(advice_on(launch_of(800, work)), "fewer operations"));
    work.flops = 8e6;
    CHECK(contains(advice_on(launch_of(800, work)), "same branches"));
    work.fp64 = 1e6;
    CHECK(contains(advice_on(launch_of(800, work)), "Use float"));

    CHECK(contains(advice_on(launch_of(1, work)), "more blocks"));

    CHECK(contains(advice_on(waiting(launch_of(81), 100)), "last wave"));
    CHECK(contains(advice_on(waiting(launch_of(8), 100)), "fills 10% of the card"));
    CHECK(contains(advice_on(waiting(launch_of(800), 100)), "several loads"));
    CHECK(contains(advice_on(launch_of(1)), "too little work"));
    sim::LaunchWork hot = launch_of(800);
    hot.busiest_sector_turns = 1e6;
    CHECK(contains(advice_on(hot), "Atomics take turns"));
}
