#include "estimate/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "system/error.hpp"

// All times here are in nanoseconds, until estimate_launch() returns. A rate in GB/s is bytes in one of them.
namespace steps::estimate {
namespace {

constexpr double sector_bytes = 32;
constexpr double warp_lanes = 32;
constexpr double schedulers = 4;  // of an SM, each of which issues one instruction in a cycle

double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

// 1. What the work asks of each part of the card.

double memory_ns(const sim::Work& work, const CardModel& card) {
    // Memory moves 64 bytes at a time, and moves them more slowly if they come from all over.
    const bool is_scattered = work.l2_read_lines + work.l2_write_lines + work.atomic_sectors >
                              0.75 * (work.l2_read_sectors + work.l2_write_sectors + work.atomic_sectors);
    const double in_pairs = work.memory_read_bytes + work.memory_write_bytes - work.memory_lone_bytes;
    return in_pairs / card.copy_rate +
           work.memory_lone_bytes / (is_scattered ? card.scattered_read_rate : card.half_read_rate);
}

// The L2 cache can serve only so many sectors, and only so many lines.
double l2_ns(const sim::Work& work, const CardModel& card) {
    const double whole_sectors = work.l2_write_sectors - work.l2_partial_sectors;
    const double reads =
        std::max(work.l2_read_sectors / card.l2_read_rate, work.l2_read_lines / card.l2_scattered_read_rate);
    const double writes =
        std::max(whole_sectors / card.l2_write_rate + work.l2_partial_sectors / card.l2_partial_write_rate,
                 work.l2_write_lines / card.l2_scattered_write_rate);
    return sector_bytes * (reads + writes);
}

// So can the path between it and one SM, which is the limit where few SMs work.
double path_cycles(const sim::Work& work, const CardModel& card) {
    return std::max({work.l2_read_sectors * card.sm_read_cycles,
                     work.l2_read_lines * card.sm_scattered_read_cycles,
                     work.l2_write_sectors * card.sm_write_cycles,
                     (work.l2_write_lines + work.atomic_sectors) * card.sm_scattered_write_cycles});
}

double l1_cycles(const sim::Work& work, const CardModel& card) {
    const double passes = work.global_passes + work.shared_passes + work.local_loads + work.local_stores;
    return std::max(passes * card.shared_cycles + work.shuffles * card.shuffle_cycles +
                        work.shared_atomic_passes * card.integer_shared_atomic_cycles +
                        work.shared_float_atomic_passes * card.float_shared_atomic_cycles,
                    work.constant_passes * card.constant_cycles);
}

// Each kind of arithmetic has units of its own, but all instructions pass through the same schedulers.
double arithmetic_cycles(const sim::Work& work, const CardModel& card) {
    const double calls =
        work.int32_divisions * card.fixed_division_cycles + work.int64_divisions * card.wide_division_cycles +
        work.fp32_divisions * card.float_division_cycles + work.fp32_roots * card.float_sqrt_cycles +
        work.fp32_exps * card.float_exp_cycles + work.fp32_logs * card.float_log_cycles +
        work.fp32_sines * card.float_sin_cycles + work.fp32_powers * card.float_pow_cycles +
        work.fp32_functions * card.float_tanh_cycles + work.fp64_divisions * card.double_division_cycles +
        work.fp64_powers * card.double_pow_cycles +
        work.fp64_functions * (card.double_exp_cycles + card.double_log_cycles + card.double_sin_cycles) / 3;
    const double instructions = work.integer + work.fp32 + work.fp64 + work.half + work.conversions +
                                work.special + work.branches + work.shuffles + work.barriers + work.accesses +
                                work.products;
    return calls +
           std::max({instructions / schedulers, work.fp32 * card.float_cycles + work.half * card.half_cycles,
                     work.integer * (card.integer_cycles + card.logic_cycles) / 2,
                     work.fp64 * card.double_cycles,
                     work.special * card.special_cycles + work.conversions * card.conversion_cycles});
}

double tensor_cycles(const sim::Work& work, const CardModel& card) {
    const auto cycles = [&](double multiply_adds, double rate, const char* type) {
        if (multiply_adds > 0 && rate == 0) {
            throw Error(fmt::format("the {} has no tensor cores for {}", card.name, type));
        }
        return ratio(multiply_adds, rate);
    };
    return cycles(work.tensor_half, card.tensor_half_rate, "half") +
           cycles(work.tensor_int8, card.tensor_byte_rate, "8 bits") +
           cycles(work.tensor_tf32, card.tensor_tf32_rate, "tf32") +
           cycles(work.tensor_fp64, card.tensor_double_rate, "double");
}

double spread_atomics_ns(const sim::Work& work, const CardModel& card) {
    return work.atomic_turns * card.integer_scattered_atomic_ns / warp_lanes;
}

// Atomics on one address take turns, and so do those within 512 bytes.
double hot_atomics_ns(const sim::LaunchWork& launch, const CardModel& card) {
    const double floats = ratio(launch.total.float_atomic_turns, launch.total.atomic_turns);
    const double turn = floats * card.float_hot_lane_ns + (1 - floats) * card.integer_hot_lane_ns;
    return std::max(launch.busiest_sector_turns * turn, launch.busiest_line_turns * card.integer_hot_lane_ns);
}

// The whole launch's time on the parts that all SMs share, and on those of an SM if it had only one.
struct Demand {
    Times card;
    Times sm;
};

Demand demand_of(const sim::Work& work, const CardModel& card) {
    Demand demand;
    demand.card[Limit::memory] = memory_ns(work, card);
    demand.card[Limit::l2] = l2_ns(work, card);
    demand.card[Limit::atomics] = spread_atomics_ns(work, card);
    demand.sm[Limit::l2] = path_cycles(work, card) / card.gigahertz;
    demand.sm[Limit::l1] = l1_cycles(work, card) / card.gigahertz;
    demand.sm[Limit::arithmetic] = arithmetic_cycles(work, card) / card.gigahertz;
    demand.sm[Limit::tensor_cores] = tensor_cycles(work, card) / card.gigahertz;
    return demand;
}

double warps_in(const sim::Shape& block) {
    return std::ceil(static_cast<double>(block.count()) / warp_lanes);
}

Demand demand_of(const sim::LaunchWork& launch, const CardModel& card) {
    const sim::Work& work = launch.total;
    Demand demand = demand_of(work, card);

    // Whether accesses are scattered is a matter of each line.
    double memory = 0;
    double l2 = 0;
    for (const sim::LineWork& line : launch.lines) {
        memory += memory_ns(line.work, card);
        l2 += l2_ns(line.work, card);
    }
    // The cache starts full of another kernel's results, which reads must push out. Writes leave as many.
    const double pushed_out =
        std::clamp(work.memory_read_bytes - work.memory_write_bytes, 0.0, card.l2_bytes);
    demand.card[Limit::memory] = std::max(demand.card[Limit::memory], memory) +
                                 pushed_out * std::max(0.0, 1 / card.cold_read_rate - 1 / card.read_rate);
    demand.card[Limit::l2] = std::max(demand.card[Limit::l2], l2);
    demand.card[Limit::atomics] = std::max(demand.card[Limit::atomics], hot_atomics_ns(launch, card));
    demand.sm[Limit::launch] =
        static_cast<double>(launch.grid.count()) / card.gigahertz *
        std::max(card.block_start_cycles, warps_in(launch.block) * card.warp_start_cycles);
    return demand;
}

// 2. How long a block takes that has the card to itself.

// A warp waits for the slowest of its loads: longer if any of them goes to memory, and the more there are.
double far_wait_cycles(const sim::LaunchWork& launch, const CardModel& card) {
    double waits = 0;
    for (const sim::LineWork& line : launch.lines) {
        waits += line.far_waits;
    }
    const sim::Work& work = launch.total;
    const double lines = std::max(work.l2_read_lines, waits);
    const double missed = std::min(1.0, ratio(work.memory_read_bytes / sector_bytes, work.l2_read_sectors));
    const double from_memory = ratio(missed * lines, waits);  // lines of one wait
    // At a barrier, and at its end, a block waits for the slowest of all its warps.
    const double in_step = std::min(1.0, ratio(launch.mean_block.barriers + 1, launch.mean_block.far_waits));
    const double together = from_memory * std::max(1.0, in_step * warps_in(launch.block));
    const double scattered =
        std::min(1.0, from_memory) * std::clamp((together - 1) / (warp_lanes - 1), 0.0, 1.0);
    return card.l2_latency + std::min(1.0, from_memory) * (card.memory_latency - card.l2_latency) +
           scattered * (card.scattered_memory_latency - card.memory_latency);
}

double block_ns(const sim::Chain& chain, const sim::LaunchWork& launch, const CardModel& card) {
    const double warps = warps_in(launch.block);
    const double fences = std::ceil(launch.total.fences / (static_cast<double>(launch.grid.count()) * warps));
    const double waiting = chain.far_waits * far_wait_cycles(launch, card) +
                           chain.near_waits * card.shared_latency + chain.barriers * card.barrier_latency +
                           (chain.barriers + 1) * (warps - 1) * card.barrier_cycles +
                           chain.grid_syncs * card.grid_sync_latency + fences * card.fence_latency;
    const double working = std::max(chain.steps * card.float_latency, chain.instructions);
    return (card.block_latency + waiting + working) / card.gigahertz;
}

// 3. How those times combine.

// Parts work side by side, but not perfectly: two that each need a time of 1 take `knee` together. A knee of
// 1 would make this the largest of the times, and one of 2 their sum.
double overlapped(const Times& times, const CardModel& card) {
    const double power = 1 / std::log2(std::clamp(card.knee, 1.05, 2.0));
    // The rates of memory and of atomics were measured through the L2 cache, so they have it in them.
    const double traffic = std::max({times[Limit::memory], times[Limit::l2], times[Limit::atomics]});
    double sum = 0;
    for (const double time : {traffic, times[Limit::l1], times[Limit::arithmetic], times[Limit::tensor_cores],
                              times[Limit::latency], times[Limit::launch]}) {
        sum += std::pow(time, power);
    }
    return std::pow(sum, 1 / power);
}

// The times of a wave of `blocks`, which are all on the card at once. It lasts as long as its busiest SM.
Times wave_ns(double blocks, const Demand& demand, const sim::LaunchWork& launch, const CardModel& card) {
    const auto grid = static_cast<double>(launch.grid.count());
    const double on_one_sm = std::ceil(blocks / card.sms);
    Times times;
    for (const Limit limit : all_limits) {
        times[limit] = std::max(demand.card[limit] * blocks, demand.sm[limit] * on_one_sm) / grid;
    }
    // A scheduler with no warp leaves its units idle.
    const double idle = std::max(1.0, schedulers / (on_one_sm * warps_in(launch.block)));
    times[Limit::arithmetic] *= idle;
    times[Limit::tensor_cores] *= idle;
    times[Limit::latency] = block_ns(launch.mean_block, launch, card);
    return times;
}

std::vector<LineCost> costs_by_line(const sim::LaunchWork& launch, Limit limit, const CardModel& card) {
    std::vector<LineCost> costs;
    const double wait = far_wait_cycles(launch, card);
    double sum = 0;
    for (const sim::LineWork& line : launch.lines) {
        const Demand demand = demand_of(line.work, card);
        double cost = std::max(demand.card[limit], demand.sm[limit] / card.sms);
        if (limit == Limit::latency) {
            cost = line.far_waits * wait + l1_cycles(line.work, card) +
                   schedulers * arithmetic_cycles(line.work, card);
        }
        if (cost > 0) {
            costs.push_back({line.where, cost});
            sum += cost;
        }
    }
    for (LineCost& cost : costs) {
        cost.share /= sum;
    }
    std::stable_sort(costs.begin(), costs.end(),
                     [](const LineCost& a, const LineCost& b) { return a.share > b.share; });
    return costs;
}

}  // namespace

Limit Times::largest() const {
    return all_limits.at(std::max_element(times_.begin(), times_.end()) - times_.begin());
}

Estimate estimate_launch(const sim::LaunchWork& launch, const CardModel& card) {
    if (launch.resident_blocks < 1 || launch.grid.count() == 0 || launch.block.count() == 0) {
        throw Error(fmt::format("the {} cannot hold a block of {}", card.name, launch.name));
    }
    const auto blocks = static_cast<double>(launch.grid.count());
    const double places = card.sms * launch.resident_blocks;
    const double full_waves = std::floor(blocks / places);
    const double tail = blocks - full_waves * places;

    const Demand demand = demand_of(launch, card);
    const Times full = wave_ns(places, demand, launch, card);
    const Times last = tail > 0 ? wave_ns(tail, demand, launch, card) : Times();
    const double longest = block_ns(launch.longest_block, launch, card);
    // The first instruction comes from memory too.
    const double start = card.launch_ns + card.memory_latency / card.gigahertz;

    Estimate result;
    result.ms =
        (start + std::max(full_waves * overlapped(full, card) + overlapped(last, card), longest)) / 1e6;
    for (const Limit limit : all_limits) {
        result.alone_ms[limit] = (full_waves * full[limit] + last[limit]) / 1e6;
    }
    result.alone_ms[Limit::latency] = std::max(result.alone_ms[Limit::latency], longest / 1e6);
    result.alone_ms[Limit::launch] = std::max(result.alone_ms[Limit::launch], start / 1e6);
    result.limit = result.alone_ms.largest();
    result.occupancy =
        std::min(blocks, places) * warps_in(launch.block) * warp_lanes / (card.sms * card.threads_per_sm);
    result.waves = blocks / places;
    Times of_lines = result.alone_ms;
    of_lines[Limit::launch] = 0;
    result.lines = costs_by_line(launch, of_lines.largest(), card);
    return result;
}

}  // namespace steps::estimate
