// Makes the sampling engine the device's, shares its effort out among the launches, and remembers which
// memory they have left unwritten.
#include <cmath>
#include <csignal>
#include <map>

#include "engine/memory/variables.hpp"
#include "engine/scheduler/builtins.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "report/report.hpp"
#include "sampling/files.hpp"
#include "sampling/sample.hpp"

namespace sim::sampling {
namespace {

using detail::Allocation;

constexpr Effort effort_for_counting = 7e8;
constexpr Effort effort_for_first_blocks = 3e9;
constexpr Effort effort_for_all_the_rest = 12e9;  // of the whole program
constexpr Effort least_effort = 1e7;
constexpr int samples_of_one_launch = 3;

// A launch with the same kernel, shape and arguments, since the data were last changed by other means.
struct Earlier {
    int count = 0;
    std::size_t index = 0;
    Operation operation;
    std::vector<const Allocation*> written;
};

struct Estimates {
    WorkFile file;
    std::vector<LaunchWork> launches;
    std::map<std::string, Earlier> earlier;
    std::map<detail::ThreadMain, Effort> counted_by_kernel;
    Effort counted = 0;
    Effort uncounted = 0;
    bool has_left_blocks_out = false;
    std::map<const Allocation*, std::string> spoiled;  // with the kernel that did not run whole
    std::size_t operations_seen = 0;
};

// While it lives, a crash of a kernel ends its block.
class CrashGuard {
public:
    CrashGuard() {
        struct sigaction action{};
        action.sa_flags = SA_ONSTACK | SA_NODEFER;
        action.sa_handler = [](int signal) {
            if (detail::current_thread != nullptr) {
                abandon_launch(*detail::current_thread, cudaErrorIllegalAddress);
            }
            std::signal(signal, SIG_DFL);
            std::raise(signal);
        };
        for (std::size_t i = 0; i < signals_.size(); ++i) {
            sigaction(signals_[i], &action, &usual_[i]);
        }
    }
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;
    ~CrashGuard() {
        for (std::size_t i = 0; i < signals_.size(); ++i) {
            sigaction(signals_[i], &usual_[i], nullptr);
        }
    }

private:
    std::array<int, 4> signals_{SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    std::array<struct sigaction, 4> usual_{};
};

// The more that a kernel, and the program, have had, the less they get.
Budget budget_for(Estimates& all, detail::ThreadMain kernel, bool is_repeated) {
    const double for_kernel = 1 + (all.counted_by_kernel[kernel] / effort_for_counting);
    const double for_program = 1 + (all.counted / (2 * effort_for_first_blocks));
    return {std::max(effort_for_counting / for_kernel / for_kernel / for_program, least_effort),
            std::max(effort_for_first_blocks / for_kernel / std::sqrt(for_kernel), least_effort),
            std::max((effort_for_all_the_rest - all.uncounted) / (is_repeated ? 16 : 2), least_effort),
            all.has_left_blocks_out};
}

// A copy passes on what a sample has spoiled, or replaces it.
void follow_copies(Estimates& all, detail::Device& device) {
    for (const auto& issued = device.operations.all(); all.operations_seen < issued.size();) {
        const Operation& copy = issued[all.operations_seen++].operation;
        const Allocation* to = device.memory.find(copy.destination);
        if (to == nullptr || (copy.kind != Kind::copy && copy.kind != Kind::memset)) {
            continue;
        }
        if (copy.kind == Kind::copy) {
            all.earlier.clear();
        }
        if (const auto from = all.spoiled.find(device.memory.find(copy.source)); from != all.spoiled.end()) {
            all.spoiled[to] = from->second;
        } else if (copy.bytes >= to->bytes) {
            all.spoiled.erase(to);
        }
    }
}

std::string key_of(const detail::LaunchPlan& plan) {
    const auto bytes_of = [](const auto& value) {
        return std::string(reinterpret_cast<const char*>(&value), sizeof(value));
    };
    return bytes_of(plan.thread_main) + bytes_of(plan.grid) + bytes_of(plan.block) +
           bytes_of(plan.dynamic_shared_bytes) +
           std::string(reinterpret_cast<const char*>(plan.arguments.data()), plan.argument_bytes);
}

LaunchWork described(const detail::Launch& launch) {
    const Operation& operation = launch.issued.operation;
    LaunchWork work;
    work.name = operation.name;
    work.grid = operation.grid;
    work.block = operation.block;
    work.shared_bytes = operation.shared_bytes;
    work.resources = operation.resources;
    work.resident_blocks =
        std::max(static_cast<int>(launch.plan.resident_blocks / launch.device.card.multiprocessors), 1);
    return work;
}

LaunchWork take_sample(Estimates& all, detail::Launch& launch, Earlier& earlier) {
    detail::Device& device = launch.device;
    detail::block_shape = launch.plan.block;
    detail::grid_shape = launch.plan.grid;
    size_dynamic_shared_memory(device, launch.plan.dynamic_shared_bytes);
    device.worker.begin_launch();

    LaunchWork work = described(launch);
    Sample sample(launch, work, budget_for(all, launch.plan.thread_main, earlier.count > 0));
    const CrashGuard guard;
    running_sample = &sample;
    device.mutes_errors = true;
    sample.run();
    device.mutes_errors = false;
    running_sample = nullptr;

    all.counted += sample.meter().effort();
    all.counted_by_kernel[launch.plan.thread_main] += sample.meter().effort();
    all.uncounted += sample.effort() - sample.meter().effort();
    earlier = {earlier.count + 1, all.launches.size(), launch.issued.operation, {}};
    for (const Stream& stream : sample.meter().caches().streams()) {
        if (stream.writes) {
            earlier.written.push_back(stream.allocation);
        } else if (const auto found = all.spoiled.find(stream.allocation); found != all.spoiled.end()) {
            work.depends_on = found->second;
        }
    }
    return work;
}

LaunchWork repeat(const Estimates& all, const Earlier& earlier, Operation& operation) {
    operation.counts = earlier.operation.counts;
    operation.barriers = earlier.operation.barriers;
    LaunchWork work = all.launches[earlier.index];
    work.is_repeat = true;
    work.blocks_run = 0;
    return work;
}

cudaError_t estimate_launch(detail::Device& device, const detail::LaunchPlan& plan, detail::Issued& issued) {
    const auto lock = detail::lock_simulator();
    auto& all = detail::lasting<Estimates>();
    follow_copies(all, device);
    detail::Launch launch(device, plan, issued, issued.start, UINT64_MAX);
    Earlier& earlier = all.earlier[key_of(plan)];
    const std::uint64_t blocks = issued.operation.grid.count();
    const bool is_known =
        earlier.count >= samples_of_one_launch && all.launches[earlier.index].blocks_run < blocks;
    LaunchWork work = is_known ? repeat(all, earlier, issued.operation) : take_sample(all, launch, earlier);
    work.launched_at = issued.where.line();
    all.has_left_blocks_out = all.has_left_blocks_out || work.blocks_run < blocks;
    if (const std::string cause = work.blocks_run < blocks ? work.name : work.depends_on; !cause.empty()) {
        for (const Allocation* allocation : earlier.written) {
            all.spoiled[allocation] = cause;
        }
    }
    if (earlier.count == 1 && work.blocks_run == blocks) {
        all.earlier = {{key_of(plan), earlier}};
    }
    all.file.add(all.launches.emplace_back(std::move(work)));
    if (launch.fault != cudaSuccess) {
        detail::error(
            {issued.where.line(), "failed launch",
             detail::text("the kernel ", issued.operation.name, " has crashed, trapped or got stuck"),
             "run the program at a small size without --estimate, which finds the cause and its line."});
    }
    return launch.fault;
}

}  // namespace

// Each file that is compiled for an estimating run calls this, ahead of the program's own constructors.
extern "C" void cudasim_run_estimating() {
    detail::Device& device = detail::the_device();
    if (device.has_checked_code || (device.is_fast() && device.fast_engine != estimate_launch)) {
        detail::give_up("some of the program's files are compiled for an estimating run, and others are not");
    }
    if (!device.is_fast()) {
        device.go_fast(estimate_launch);
        device.operations.keeps_all = true;
        device.memory.most_bytes_in_huge_pages = std::size_t{1} << 30;  // a sample would touch them all
        device.card = card_asked_for();
        device.worker.before_step = [](detail::Warp& warp) { running_sample->before_step(warp); };
        detail::lasting<Estimates>();
    }
}

}  // namespace sim::sampling

std::vector<sim::LaunchWork> sim::launch_work() {
    const auto lock = detail::lock_simulator();
    return detail::lasting<sampling::Estimates>().launches;
}
