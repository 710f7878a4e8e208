// The model, on a card with round figures. Times are in nanoseconds.
#include <check/catch.hpp>

#include "../../runner/support.hpp"
#include "made_up.hpp"

using namespace steps;
using namespace steps::estimate;
using namespace steps::testing;

namespace {

struct Round {
    [[nodiscard]] Estimate of(const sim::LaunchWork& launch) const { return estimate_launch(launch, card); }
    [[nodiscard]] double total(const sim::LaunchWork& launch) const {
        return std::round(1e6 * of(launch).ms);
    }
    [[nodiscard]] double alone(Limit limit, const sim::LaunchWork& launch) const {
        return std::round(1e6 * of(launch).alone_ms[limit]);
    }

    CardModel card = round_card();
    sim::Work work;
};

}  // namespace

TEST_CASE_METHOD(Round, "a launch with no work takes the launch, and the wait for its first instruction") {
    CHECK(total(launch_of(1)) == 2000);
    CHECK(of(launch_of(1)).limit == Limit::launch);
}

TEST_CASE_METHOD(Round, "an SM starts blocks at a fixed rate, and large ones by their warps") {
    card.block_start_cycles = 100;
    CHECK(total(launch_of(8000)) == 2000 + 800 * 100);
    card.warp_start_cycles = 20;
    CHECK(total(launch_of(8000)) == 2000 + 800 * 8 * 20);
}

TEST_CASE_METHOD(Round, "memory takes the bytes over its rate") {
    const sim::LaunchWork launch = launch_of(800, reading(1e6));
    CHECK(total(launch) == 2000 + 10000);
    CHECK(of(launch).limit == Limit::memory);

    card.l2_bytes = 1e5;  // these come at half the rate, as the cache first empties
    card.cold_read_rate = 50;
    CHECK(total(launch) == 2000 + 9000 + 2000);
}

TEST_CASE_METHOD(Round, "lone sectors cost more, and most where each has a line to itself") {
    work = reading(1e6);
    work.memory_lone_bytes = 1e6;
    work.l2_read_lines = work.l2_read_sectors / 2;
    CHECK(alone(Limit::memory, launch_of(800, work)) == 1e6 / 50);
    work.l2_read_lines = work.l2_read_sectors;
    CHECK(alone(Limit::memory, launch_of(800, work)) == 1e6 / 20);
}

TEST_CASE_METHOD(Round, "the L2 cache is limited by sectors or by lines, and a lone SM by its own path") {
    card.l2_read_rate = 320;            // 10 sectors in a nanosecond
    card.l2_scattered_read_rate = 160;  // or 5 lines
    card.sm_read_cycles = 0.5;
    work.l2_read_sectors = 100000;
    work.l2_read_lines = 25000;
    CHECK(alone(Limit::l2, launch_of(80, work)) == 10000);
    CHECK(alone(Limit::l2, launch_of(1, work)) == 50000);
    work.l2_read_lines = 100000;
    CHECK(alone(Limit::l2, launch_of(80, work)) == 20000);
}

TEST_CASE_METHOD(Round, "the L1 cache and shared memory share their passes") {
    card.shared_cycles = 1;
    card.float_shared_atomic_cycles = 3;
    work.global_passes = 10000;
    work.shared_passes = 40000;
    work.shared_float_atomic_passes = 10000;
    CHECK(alone(Limit::l1, launch_of(80, work)) == 80000.0 / 10);
}

TEST_CASE_METHOD(Round, "arithmetic takes its busiest unit or the schedulers, and calls on top") {
    card.float_cycles = 0.25;
    card.double_cycles = 16;
    card.float_exp_cycles = 2;
    work.fp32 = 300000;
    work.integer = 100000;
    CHECK(alone(Limit::arithmetic, launch_of(80, work)) == 400000.0 / 4 / 10);
    work.fp64 = 10000;
    CHECK(alone(Limit::arithmetic, launch_of(80, work)) == 160000.0 / 10);
    work.fp32_exps = 5000;
    CHECK(alone(Limit::arithmetic, launch_of(80, work)) == 170000.0 / 10);
}

TEST_CASE_METHOD(Round, "one block too many doubles the time, and one warp uses a quarter of an SM") {
    work.fp32 = 10 * 4000;
    CHECK(alone(Limit::arithmetic, launch_of(10, work)) == 1000);
    work.fp32 = 11 * 4000;
    sim::LaunchWork launch = launch_of(11, work);
    CHECK(alone(Limit::arithmetic, launch) == 2000);
    launch.block.x = 32;
    launch.grid.x = 1;
    CHECK(alone(Limit::arithmetic, launch) == 44000);
}

TEST_CASE_METHOD(Round, "tensor cores go by type, and one that the card lacks is refused") {
    card.tensor_half_rate = 1000;
    work.tensor_half = 1e8;
    CHECK(alone(Limit::tensor_cores, launch_of(80, work)) == 10000);
    work.tensor_tf32 = 1;
    CHECK(contains(error_of([&] { return of(launch_of(80, work)); }).what(), "has no tensor cores for tf32"));
}

TEST_CASE_METHOD(Round, "atomics take turns on an address, and within 512 bytes") {
    card.integer_scattered_atomic_ns = 3.2;
    card.integer_hot_lane_ns = 1;
    card.float_hot_lane_ns = 2;
    work.atomic_turns = 100000;
    sim::LaunchWork launch = launch_of(800, work);
    CHECK(alone(Limit::atomics, launch) == 10000);
    launch.busiest_line_turns = 60000;
    launch.busiest_sector_turns = 40000;
    CHECK(alone(Limit::atomics, launch) == 60000);
    launch.total.float_atomic_turns = 100000;
    CHECK(alone(Limit::atomics, launch) == 80000);
}

TEST_CASE_METHOD(Round, "each wave takes a block's chain of waits, however few blocks it has") {
    CHECK(alone(Limit::latency, waiting(launch_of(80), 10)) == 10 * 200);
    CHECK(alone(Limit::latency, waiting(launch_of(81), 10)) == 2 * 10 * 200);
    CHECK(alone(Limit::latency, waiting(launch_of(80, reading(80 * 8 * 10 * 128)), 10)) == 10 * 500);

    card.scattered_memory_latency = 900;
    CHECK(alone(Limit::latency, waiting(launch_of(80, reading(80 * 8 * 10 * 32 * 128)), 10)) == 10 * 900);
}

TEST_CASE_METHOD(Round, "a chain also has arithmetic, shared memory and barriers") {
    card.block_latency = 300;
    card.float_latency = 4;
    card.shared_latency = 30;
    card.barrier_latency = 20;
    card.barrier_cycles = 2;
    sim::LaunchWork launch = launch_of(1);
    launch.mean_block.steps = 100;
    launch.mean_block.near_waits = 10;
    launch.mean_block.barriers = 5;  // the block's end gathers its 8 warps a sixth time
    CHECK(alone(Limit::latency, launch) == 300 + 400 + 300 + 5 * 20 + 6 * 7 * 2);
}

TEST_CASE_METHOD(Round, "no launch ends before its longest block") {
    sim::LaunchWork launch = waiting(launch_of(80), 10);
    launch.longest_block.far_waits = 1000;
    CHECK(total(launch) == 2000 + 1000 * 200);
}

TEST_CASE_METHOD(Round, "limits overlap by the knee") {
    work = reading(3e6);
    work.fp32 = 40000 * 4 * 10;
    CHECK(total(launch_of(80, work)) == 2000 + 50000);  // 3, 4 and 5
    CHECK(of(launch_of(80, work)).limit == Limit::arithmetic);
    card.knee = 2;
    CHECK(total(launch_of(80, work)) == 2000 + 70000);
}

TEST_CASE_METHOD(Round, "occupancy is that of the first wave") {
    sim::LaunchWork launch = launch_of(20);
    CHECK(of(launch).occupancy == 0.25);
    CHECK(of(launch).waves == 0.25);
    launch.resident_blocks = 1;
    CHECK(of(launch).occupancy == 0.125);
    CHECK(of(launch).waves == 2);
    launch.resident_blocks = 0;
    CHECK(contains(error_of([&] { return of(launch); }).what(), "cannot hold a block of kernel"));
}

TEST_CASE_METHOD(Round, "lines are ranked by what they ask of the limit") {
    work.fp32 = 1000;
    sim::LaunchWork launch = launch_of(80, reading(4e6));
    launch.lines = {{{"a.cu", 1}, reading(1e6)}, {{"a.cu", 2}, work}, {{"a.cu", 3}, reading(3e6)}};
    const std::vector<LineCost> lines = of(launch).lines;
    REQUIRE(lines.size() == 2);
    CHECK((lines[0].where.line == 3 && lines[0].share == 0.75));
    CHECK((lines[1].where.line == 1 && lines[1].share == 0.25));
}
