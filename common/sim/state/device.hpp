// The simulated device, which owns all that lives as long as the program.
//
// A Launch owns what lives for one kernel, and a Worker what it needs to run blocks. So all that a running
// block may share with another is here or in its Launch.
#pragma once

#include <mutex>
#include <optional>

#include "host/lasting.hpp"
#include "host/progress_line.hpp"
#include "host/reporter.hpp"
#include "host/settings.hpp"
#include "state/access_log.hpp"
#include "state/calls.hpp"
#include "state/clues.hpp"
#include "state/device_output.hpp"
#include "state/kernels.hpp"
#include "state/launch/launch.hpp"
#include "state/launch/worker.hpp"
#include "state/memory/memory.hpp"
#include "state/memory/pool.hpp"
#include "state/memory/variables.hpp"
#include "state/order/graphs.hpp"
#include "state/order/host_threads.hpp"
#include "state/order/operations.hpp"
#include "state/order/streams.hpp"

namespace sim::detail {

// Runs every thread of a launch. Returns the error that a card would give at the next wait.
using FastEngine = cudaError_t (*)(Device& device, const LaunchPlan& plan, Issued& issued);

struct Device {
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = delete;  // see lasting()

    // Read when first asked for, since main() may set the variables before its first call.
    const Settings& settings();
    ProgressLine& progress_line();

    // A fast run keeps no shadow memory and no record: see docs/fast.md. It is chosen before main().
    void go_fast(FastEngine engine);
    [[nodiscard]] bool is_fast() const { return fast_engine != nullptr; }
    void refuse_if_fast(const char* wish) const;

    // An estimating run is a fast run that keeps its record: see docs/work.md.
    void refuse_without_record(const char* wish) const;

    FastEngine fast_engine = nullptr;
    bool has_checked_code = false;
    bool mutes_errors = false;  // while a kernel runs that may be given data which a sample left unwritten

    // Host threads take turns: each runtime call, with the checked kernel that it runs, holds this.
    std::recursive_mutex mutex;
    Reporter reporter;

    // What memory there is.
    limits::Card card;
    Memory memory{card};
    Variables variables;
    Pool pool;
    Migration migration;

    // What has been issued, and in which order.
    Clocks clocks;
    Operations operations{clocks, reporter};
    Streams streams{operations};
    Events events;
    Captures captures;
    Graphs graphs;
    HostThreads host_threads;

    // What is known of the program's code.
    Invokers invokers;
    KernelResources resources;
    Sites sites{reporter};

    // What its calls have set, and have left on record.
    Calls calls;
    Tuning tuning;
    Recording recording;
    StartedRanges started_ranges;

    // What is kept for output and reports.
    DeviceOutput output;
    AccessLog access_log;
    Overflows overflows;
    Clues clues;

    Worker worker;

private:
    std::optional<Settings> settings_;
    std::optional<ProgressLine> progress_line_;
};

// For CUDA's calls and the hooks of host code, which are given no context. A thread or a launch knows its
// own.
inline Device& the_device() {
    return lasting<Device>();
}

inline std::unique_lock<std::recursive_mutex> lock_simulator() {
    return std::unique_lock(the_device().mutex);
}

}  // namespace sim::detail
