// The work of one launch, as an estimating run counts it: all that a model of a card's speed has to go on.
// Every count is scaled to the whole grid. An instruction is one of a warp, however few of its lanes are
// active.
#pragma once

#include <sim/record.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each name is a member of sim::Work, and a key of its JSON.
#define SIM_WORK_COUNTS(X)                                                                              \
    /* Single instructions. A product that only feeds a sum is fused with it. */                        \
    X(integer) /* also comparisons, selections and addresses */                                         \
    X(fp32)                                                                                             \
    X(fp64)                                                                                             \
    X(half)        /* half and bfloat16; a pair is one */                                               \
    X(conversions) /* between integers and floats, and between floats of two sizes */                   \
    X(special)     /* __expf, __sinf, rsqrtf, __fdividef and their kin */                               \
    X(branches)                                                                                         \
    X(shuffles) /* also votes, matches and warp reductions */                                           \
    X(barriers) /* __syncthreads(), once for each warp */                                               \
    X(fences)   /* __threadfence() */                                                                   \
    X(accesses) /* loads, stores, atomics and copies, in any memory */                                  \
    X(products) /* mma.sync and wmma::mma_sync */                                                       \
    /* Calls, each of which is many instructions on a card. None of those is counted above. */          \
    X(int32_divisions) /* / and % by what is not a constant */                                          \
    X(int64_divisions)                                                                                  \
    X(fp32_divisions)                                                                                   \
    X(fp32_roots)                                                                                       \
    X(fp32_exps) /* expf, exp2f, exp10f */                                                              \
    X(fp32_logs)                                                                                        \
    X(fp32_sines) /* sinf, cosf, tanf */                                                                \
    X(fp32_powers)                                                                                      \
    X(fp32_functions) /* the rest of the library: tanhf, erff, atan2f */                                \
    X(fp64_divisions) /* and square roots */                                                            \
    X(fp64_powers)                                                                                      \
    X(fp64_functions)                                                                                   \
    /* What the arithmetic achieves: operations of active lanes on floats. A multiply-add is two. */    \
    X(flops)                                                                                            \
    /* The multiply-adds of the tensor cores, m * n * k for each product, by the type of the inputs. */ \
    X(tensor_half) /* and bfloat16 */                                                                   \
    X(tensor_tf32)                                                                                      \
    X(tensor_int8)                                                                                      \
    X(tensor_fp64)                                                                                      \
    /* Within a multiprocessor. */                                                                      \
    X(shared_requests)                                                                                  \
    X(shared_passes)        /* of 128 bytes each, with the conflicts; loads and stores */               \
    X(shared_conflicts)     /* those of the passes that a better layout would save */                   \
    X(shared_atomic_passes) /* on integers: lanes on one bank or address take turns */                  \
    X(shared_float_atomic_passes)                                                                       \
    X(constant_passes) /* one for each address of a request, unless it is known when compiling */       \
    X(local_loads)     /* of arrays that are indexed at run time: a pass for each index of a request */ \
    X(local_stores)    /* which are also among the writes to the L2 cache */                            \
    X(global_requests) /* loads and stores */                                                           \
    X(global_bytes)    /* that their lanes ask for */                                                   \
    X(global_sectors)  /* of 32 bytes, that they touch */                                               \
    X(global_lines)    /* of 128 bytes, that they touch */                                              \
    X(global_passes)   /* of the L1 cache, which has banks, and looks up four lines at a time */        \
    /* Between the multiprocessors and the L2 cache. */                                                 \
    X(l2_read_sectors) /* that miss the L1 cache */                                                     \
    X(l2_read_lines)   /* in which those lie, request by request */                                     \
    X(l2_write_sectors)                                                                                 \
    X(l2_write_lines)                                                                                   \
    X(l2_partial_sectors) /* those written of which the request leaves some bytes out */                \
    X(atomic_requests)    /* on global memory */                                                        \
    X(atomic_lanes)                                                                                     \
    X(atomic_sectors)                                                                                   \
    X(atomic_turns)       /* for each of those sectors, the most lanes on one address: see below */     \
    X(float_atomic_turns) /* those of them that add floats */                                           \
    /* Between the L2 cache and memory, from a cold cache. */                                           \
    X(memory_read_bytes)  /* whole sectors, with those read to complete a partly written one */         \
    X(memory_write_bytes) /* also what may still lie in the L2 cache at the end */                      \
    X(memory_lone_bytes)  /* those of both that lie in a sector whose twin in 64 bytes is not moved */

namespace sim {

// Lanes that update one address take turns. But a request on an integer whose address the GPU's compiler
// knows to be the same for all lanes is one turn, since it combines them.
struct Work {
#define SIM_MEMBER(name) double name = 0;
    SIM_WORK_COUNTS(SIM_MEMBER)
#undef SIM_MEMBER
};

struct WorkCount {
    const char* name;
    double Work::* member;
};

#define SIM_ENTRY(name) WorkCount{#name, &Work::name},
inline constexpr std::array work_counts{SIM_WORK_COUNTS(SIM_ENTRY)};
#undef SIM_ENTRY

inline void add(Work& sum, const Work& more, double times = 1) {
    for (const WorkCount& count : work_counts) {
        sum.*count.member += more.*count.member * times;
    }
}

// The longest chain of steps in a block of which each waits for the one before. Loads that do not depend on
// each other are one wait, and at a barrier all warps wait for the slowest.
struct Chain {
    double far_waits = 0;   // for global memory beyond the L1 cache
    double near_waits = 0;  // for shared or local memory, a hit in the L1 cache, a shuffle or a product
    double steps = 0;       // arithmetic; a division or a library's call counts as several
    double barriers = 0;    // of the block
    double grid_syncs = 0;
    double instructions = 0;  // all that the block's busiest warp issues, on the chain or not; a call is one
};

struct LineWork {
    SourceLine where;
    Work work;
    double far_waits = 0;  // how often a warp is held up by a load of this line, summed over all warps
};

struct LaunchWork {
    std::string name;
    SourceLine launched_at;
    Shape grid;
    Shape block;
    std::size_t shared_bytes = 0;        // of a block
    std::size_t local_bytes = 0;         // of a thread's arrays that are indexed at run time, if known
    std::optional<Resources> resources;  // by nvcc's report
    int resident_blocks = 1;             // that one multiprocessor can hold

    Work total;
    std::vector<LineWork> lines;
    Chain mean_block;
    Chain longest_block;
    double busiest_sector_turns = 0;  // the atomic_turns of the whole grid on one sector,
    double busiest_line_turns = 0;    // and on one aligned piece of 512 bytes

    // How far to trust it.
    std::uint64_t blocks_run = 0;  // fewer than the grid has: what the launch writes is not valid
    bool is_repeat = false;        // not run at all: these are the counts of an earlier launch like it
    bool is_cut_short = false;     // no block ran to its end, so the counts are too low
    bool blocks_wait = false;      // for each other, which takes a time that the counts do not show
    std::string depends_on;        // a kernel that did not run whole, and whose results this one reads
};

// The keys of the file that CUDASIM_WORK names, for nlohmann::json: `file.get<std::vector<LaunchWork>>()`.
// A count of 0 is left out.
template <typename Json>
void from_json(const Json& json, Work& work) {
    for (const WorkCount& count : work_counts) {
        work.*count.member = json.value(count.name, 0.0);
    }
}

template <typename Json>
void from_json(const Json& json, Chain& chain) {
    chain = {json.at("far_waits"), json.at("near_waits"), json.at("steps"),
             json.at("barriers"),  json.at("grid_syncs"), json.at("instructions")};
}

template <typename Json>
void from_json(const Json& json, LineWork& line) {
    json.at("file").get_to(line.where.file);
    json.at("line").get_to(line.where.line);
    json.at("work").get_to(line.work);
    json.at("far_waits").get_to(line.far_waits);
}

template <typename Json>
void from_json(const Json& json, LaunchWork& launch) {
    const auto shape = [](const Json& sides) { return Shape{sides.at(0), sides.at(1), sides.at(2)}; };
    json.at("name").get_to(launch.name);
    json.at("file").get_to(launch.launched_at.file);
    json.at("line").get_to(launch.launched_at.line);
    launch.grid = shape(json.at("grid"));
    launch.block = shape(json.at("block"));
    json.at("shared_bytes").get_to(launch.shared_bytes);
    json.at("local_bytes").get_to(launch.local_bytes);
    if (json.contains("registers")) {
        launch.resources = Resources{json.at("registers"), json.at("stack_bytes"), json.at("spill_bytes")};
    }
    json.at("resident_blocks").get_to(launch.resident_blocks);
    json.at("total").get_to(launch.total);
    json.at("lines").get_to(launch.lines);
    json.at("mean_block").get_to(launch.mean_block);
    json.at("longest_block").get_to(launch.longest_block);
    json.at("busiest_sector_turns").get_to(launch.busiest_sector_turns);
    json.at("busiest_line_turns").get_to(launch.busiest_line_turns);
    json.at("blocks_run").get_to(launch.blocks_run);
    json.at("is_repeat").get_to(launch.is_repeat);
    json.at("is_cut_short").get_to(launch.is_cut_short);
    json.at("blocks_wait").get_to(launch.blocks_wait);
    json.at("depends_on").get_to(launch.depends_on);
}

// Every launch so far, in the order of record().launches(). Only an estimating run has this function.
std::vector<LaunchWork> launch_work();

}  // namespace sim
