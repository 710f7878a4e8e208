#include "engine/scheduler/grid.hpp"

#include <algorithm>
#include <list>

#include <sim/reverse.hpp>

#include "engine/memory/variables.hpp"
#include "engine/races/flags.hpp"
#include "engine/races/peeks.hpp"
#include "engine/races/readers.hpp"
#include "engine/scheduler/blocks.hpp"
#include "engine/scheduler/builtins.hpp"
#include "engine/scheduler/collectives.hpp"
#include "engine/scheduler/progress.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "report/mistakes/access_mistakes.hpp"
#include "report/mistakes/kernel_mistakes.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr int idle_rounds_before_suspending = 2;
constexpr int budget_share_for_crowding = 16;  // where the cause is plain, the report need not take so long
constexpr std::uint64_t work_between_signs_of_life = 1 << 20;  // a few milliseconds

// The blocks that one worker holds: the one that runs, and those that wait.
class Residents {
public:
    Residents(Launch& launch, Worker& worker)
        : launch_(launch),
          worker_(worker),
          blocks_(launch, worker),
          room_(std::max<std::uint64_t>(launch.plan.resident_blocks, 1)) {}

    // Takes blocks from the launch until `blocks` have started, and runs its own to their end.
    void run(std::uint64_t blocks) {
        while ((launch_.blocks_started < blocks || !suspended_.empty()) && launch_.fault == cudaSuccess) {
            const bool takes_another = launch_.blocks_started < blocks && suspended_.size() < room_;
            Block& block = takes_another ? blocks_.start(nth(launch_.blocks_started++, blocks)) : resume();
            const std::uint64_t requests_before = worker_.counters.global_requests();
            take_turn(block);
            block.global_requests += worker_.counters.global_requests() - requests_before;
            std::uint64_t& most = launch_.issued.most_requests_by_block;
            most = std::max(most, block.global_requests);
            if (block.live == 0) {
                report_held_read(launch_, block.unwritten_read);
                blocks_.give_back(block);
            } else if (launch_.fault == cudaSuccess) {
                suspend(block);
            }
        }
    }

private:
    // Which of `count` blocks or warps has the nth turn.
    [[nodiscard]] std::uint64_t nth(std::uint64_t n, std::uint64_t count) const {
        return worker_.reversed ? count - 1 - n : n;
    }

    void suspend(Block& block) {
        keep_displaced_reads(block.threads.front());
        const std::uint64_t idle = worker_.work - std::max(worker_.progressed_at, signalled_at_);
        if (launch_.is_crowded_out() && idle > launch_.work_budget / budget_share_for_crowding) {
            report_waiting_for_absent_blocks(block);
            launch_.fault = cudaErrorLaunchTimeout;
        }
        block.was_suspended = true;
        block.suspended_at = worker_.work;
        worker_.work += save_shared_memory(launch_.device.variables, block.saved_shared);
        suspended_.push_back(&block);
        ++launch_.suspended_blocks;
    }

    Block& resume() {
        Block& block = *suspended_.front();
        suspended_.pop_front();
        --launch_.suspended_blocks;
        block.work_of_others += worker_.work - block.suspended_at;
        block.resumed = launch_.device.operations.tick();
        restore_shared_memory(launch_.device.variables, block.saved_shared);
        return block;
    }

    void show_life() {
        if (worker_.work - shown_at_ > work_between_signs_of_life) {
            shown_at_ = worker_.work;
            launch_.device.progress_line().advance(launch_.blocks_started - launch_.suspended_blocks - 1);
        }
    }

    // Runs a block until it ends, or its threads only wait for memory that none of them changes.
    void take_turn(Block& block) {
        block_index = block.index;
        if (launch_.turns.empty() || launch_.turns.back().second != block.id) {
            launch_.turns.emplace_back(block.resumed, block.id);
        }
        int idle_rounds = 0;
        while (block.live > 0 && idle_rounds < idle_rounds_before_suspending) {
            block.progressed = false;
            Lanes ready = 0;
            Lanes stalled = 0;
            for (std::size_t n = 0; n < block.warps.size(); ++n) {
                Warp& warp = block.warps[nth(n, block.warps.size())];
                run_warp(worker_, warp);
                if (launch_.fault != cudaSuccess) {
                    return;
                }
                show_life();
                ready |= warp.ready;
                stalled |= std::exchange(warp.stalled, 0);
            }
            signalled_at_ = block.progressed ? worker_.work : signalled_at_;
            idle_rounds = block.progressed ? 0 : idle_rounds + (stalled != 0 ? 1 : 0);
            if (ready == 0 && block.live > 0) {
                release_barrier(launch_, worker_, block);
            }
        }
    }

    Launch& launch_;
    Worker& worker_;
    Blocks blocks_;
    std::uint64_t room_;
    std::uint64_t signalled_at_ = 0;  // the work at which a block last changed what others may wait for
    std::uint64_t shown_at_ = 0;
    std::list<Block*> suspended_;
};

}  // namespace

// For a debugger to break at.
extern "C" __attribute__((noinline)) void cudasim_launch_begins() {
    asm volatile("");
}

cudaError_t run_launch(Device& device, const LaunchPlan& plan, Issued& issued) {
    Launch launch(device, plan, issued, device.operations.settled_until(issued.after),
                  device.settings().step_budget);
    cudasim_launch_begins();
    if (!device.settings().trace_file.empty()) {
        launch.logs_accesses = true;
        device.access_log.begin(issued);
    }
    block_shape = plan.block;
    grid_shape = plan.grid;
    size_dynamic_shared_memory(device, plan.dynamic_shared_bytes);

    const std::uint64_t all = issued.operation.grid.count();
    const std::uint64_t first = device.tuning.first_blocks_only;
    const std::uint64_t blocks = first > 0 ? std::min(all, first) : all;
    Worker& worker = device.worker;
    worker.begin_launch();
    worker.reversed = device.tuning.reversed;
    device.progress_line().begin_launch(issued.operation.name, blocks, true);
    Residents(launch, worker).run(blocks);
    device.progress_line().end_launch();
    worker.counters.end_launch(issued);

    report_loads_beside_atomics(launch);
    report_volatile_data(launch);
    report_held_read(launch, launch.unwritten_read);
    return launch.fault;
}

}  // namespace sim::detail

void sim::run_first_blocks(std::uint64_t blocks) {
    const auto lock = detail::lock_simulator();
    detail::the_device().tuning.first_blocks_only = blocks;
}

void sim::run_in_reverse(bool reversed) {
    const auto lock = detail::lock_simulator();
    detail::the_device().tuning.reversed = reversed;
}
