// What to try against each limit. The counts choose between the causes that a limit can have.
#include <fmt/format.h>

#include <cmath>

#include "estimate/words.hpp"

namespace steps::estimate {
namespace {

// Of the bytes in the sectors that the requests touch, the share that the lanes ask for.
double used_share(const sim::Work& work) {
    return work.global_sectors > 0 ? work.global_bytes / (32 * work.global_sectors) : 1;
}

std::string coalescing_advice(const sim::Work& work) {
    return fmt::format(
        "Let neighbouring threads touch neighbouring elements: warps use only {:.0f}% of the sectors that "
        "they "
        "ask for.",
        100 * used_share(work));
}

constexpr const char* local_memory_advice =
    "An array that is indexed at run time lies in local memory: index it only by constants, so that it can "
    "stay in registers.";

std::string memory_advice(const sim::Work& work) {
    if (work.memory_read_bytes + work.memory_write_bytes > 1.5 * work.global_bytes &&
        used_share(work) < 0.67) {
        return coalescing_advice(work);
    }
    return "Memory is kept busy, so only moving fewer bytes will help: read each element once, merge this "
           "kernel with the next, or use a smaller type.";
}

std::string cache_advice(const sim::Work& work, Limit limit) {
    if (work.local_loads + work.local_stores > (work.global_passes + work.shared_passes) / 2) {
        return local_memory_advice;
    }
    const double shared_atomics = work.shared_atomic_passes + work.shared_float_atomic_passes;
    const double passes = work.global_passes + work.shared_passes;
    if (limit == Limit::l1 && shared_atomics > passes) {
        return "Atomics in shared memory take turns: add up within a thread or a warp first.";
    }
    if (limit == Limit::l1 && work.constant_passes > passes) {
        return "Constant memory serves one address at a time: keep a table that lanes index in shared "
               "memory.";
    }
    if (limit == Limit::l1 && work.shared_conflicts > passes / 4) {
        return fmt::format("Pad or swizzle the shared array: bank conflicts cause {:.0f}% of its passes.",
                           100 * work.shared_conflicts / work.shared_passes);
    }
    if (used_share(work) < 0.67 && (limit == Limit::l2 || work.global_passes > work.shared_passes)) {
        return coalescing_advice(work);
    }
    if (limit == Limit::l2) {
        return "Blocks fetch the same data again and again: give each a larger tile, in shared memory.";
    }
    return "Use each loaded value more often: let a thread compute several results, in registers.";
}

std::string arithmetic_advice(const sim::LaunchWork& launch) {
    const sim::Work& work = launch.total;
    const double plain = work.integer + work.fp32 + work.half;
    const double calls = work.fp32_divisions + work.fp32_roots + work.fp32_exps + work.fp32_logs +
                         work.fp32_sines + work.fp32_powers + work.fp32_functions;
    constexpr double call = 16;  // is worth about this many instructions
    if (launch.block.count() < 32) {
        return "Make the blocks a multiple of 32 threads: a warp takes as long with idle lanes as without.";
    }
    if (2 * (work.fp64 + call * (work.fp64_divisions + work.fp64_powers + work.fp64_functions)) > plain) {
        return "Use float where double is not needed, and write its constants as 0.5f.";
    }
    if (call * (work.int32_divisions + work.int64_divisions) > plain) {
        return "Dividing integers takes many instructions: divide by a constant, or step the indexes along.";
    }
    if (call * calls > plain) {
        return "Divisions and the math library take most of the time: move them out of loops, or try "
               "intrinsics such as __expf.";
    }
    if (work.fp32 > work.integer / 2 && work.flops < 16 * work.fp32) {
        return "Most lanes are idle while others compute: let the threads of a warp take the same branches.";
    }
    if (work.integer + work.branches > work.fp32 + work.half + work.special) {
        return "Most instructions are on integers: if those are indexes and tests, give each thread more "
               "elements for them.";
    }
    return "The arithmetic units are kept busy, so only fewer operations will help, or a narrower type.";
}

std::string more_blocks_advice(const Estimate& estimate) {
    return fmt::format("Split the work among more blocks: this launch fills {:.2g}% of the card.",
                       100 * estimate.occupancy);
}

std::string latency_advice(const sim::LaunchWork& launch, const Estimate& estimate) {
    if (estimate.waves < 0.5) {
        return more_blocks_advice(estimate);
    }
    if (estimate.waves < std::ceil(estimate.waves) * 0.7 && estimate.waves > 1) {
        return "The last wave is mostly empty, and takes as long as a full one: launch as many blocks as the "
               "card holds, or many times more.";
    }
    if (launch.longest_block.instructions > 4 * launch.mean_block.instructions && estimate.waves < 4) {
        return "A few blocks have far more to do than the rest: share the work out evenly.";
    }
    if (estimate.occupancy < 0.5 && estimate.waves >= 1) {
        return launch.block.count() < 64
                   ? "Make the blocks larger: an SM holds only so many, and these leave it half empty."
                   : "Let an SM hold more warps: use less shared memory or fewer registers for each.";
    }
    if (launch.mean_block.barriers > 4 * launch.mean_block.far_waits) {
        return "Warps mostly wait for each other: do more between barriers, in registers or with shuffles.";
    }
    return "Give each thread several loads that do not wait for each other, or wider ones such as float4.";
}

}  // namespace

std::string advice(const sim::LaunchWork& launch, const Estimate& estimate) {
    const bool sms_are_idle = estimate.waves * launch.resident_blocks < 0.5;
    if (sms_are_idle && estimate.limit != Limit::launch && estimate.limit != Limit::atomics &&
        estimate.limit != Limit::memory) {
        return more_blocks_advice(estimate);
    }
    switch (estimate.limit) {
        case Limit::memory:
            return memory_advice(launch.total);
        case Limit::l2:
        case Limit::l1:
            return cache_advice(launch.total, estimate.limit);
        case Limit::arithmetic:
            return arithmetic_advice(launch);
        case Limit::tensor_cores:
            return "The tensor cores are kept as busy as mma.sync can keep them: only a narrower type will "
                   "help.";
        case Limit::atomics:
            return "Atomics take turns: add up within a warp or a block first, and send one for each.";
        case Limit::latency:
            return latency_advice(launch, estimate);
        case Limit::launch:
            break;
    }
    if (estimate.waves <= 2) {
        return "There is too little work to pay for a launch: merge it with another, or give it more.";
    }
    return launch.block.count() < 128
               ? "Starting the blocks takes longer than their work: make them larger, such as 256 threads."
               : "Starting the blocks takes longer than their work: give each thread several elements.";
}

}  // namespace steps::estimate
