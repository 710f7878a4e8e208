#include "engine/scheduler/scheduler.hpp"

#include "engine/races/flags.hpp"
#include "engine/races/races.hpp"
#include "engine/scheduler/builtins.hpp"
#include "engine/scheduler/collectives.hpp"
#include "engine/scheduler/progress.hpp"
#include "host/fiber.hpp"
#include "report/mistakes/kernel_mistakes.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr unsigned steps_in_a_turn = 1U << 14;
constexpr std::size_t stack_reserve = 64 * limits::kibibyte;  // for the hooks, and for writing a report

// Lanes inside a call go before those that wait in its caller; within a function, the earliest go first.
std::uint64_t position(std::size_t stack_used, std::uintptr_t pc) {
    return ((stack_bytes - stack_used) << pc_bits) | (pc & ((std::uint64_t{1} << pc_bits) - 1));
}

// Most steps are a whole warp's, and the compiler turns this loop into a few vector instructions.
bool stand_together(const Warp& warp) {
    std::uint64_t differences = 0;
    for (const std::uint64_t here : warp.positions) {
        differences |= here ^ warp.positions[0];
    }
    return differences == 0;
}

Lanes earliest_lanes(const Warp& warp, Lanes candidates) {
    std::uint64_t earliest = ~std::uint64_t{0};
    Lanes lanes = 0;
    each_lane(candidates, [&](unsigned lane) {
        const std::uint64_t here = warp.positions[lane];
        if (here < earliest) {
            earliest = here;
            lanes = 0;
        }
        lanes |= here == earliest ? lane_bit(lane) : 0;
    });
    return lanes;
}

__attribute__((noinline)) bool start_step(Worker& worker, Warp& warp) {
    worker.counters.end_step();
    const Lanes candidates = warp.ready & ~warp.stalled;
    if (candidates == 0 || warp.steps_left == 0) {
        return false;
    }
    --warp.steps_left;
    const bool together = candidates == ~Lanes{0} && stand_together(warp);
    warp.active = together ? candidates : earliest_lanes(warp, candidates);
    warp.to_run = warp.active;
    worker.work += cost::step;
    if (worker.before_step != nullptr) {
        worker.before_step(warp);
    }
    return true;
}

SIM_INLINE Thread* next_thread(Worker& worker, Warp& warp) {
    if (warp.to_run == 0 && !start_step(worker, warp)) {
        return nullptr;
    }
    const unsigned lane = worker.reversed ? last_lane(warp.to_run) : first_lane(warp.to_run);
    warp.to_run ^= lane_bit(lane);
    return &warp.threads[lane];
}

SIM_INLINE void switch_to(Worker& worker, Thread* next, Fiber& own) {
    current_thread = next;
    if (next != nullptr) {
        thread_index = next->index;
        worker.work += cost::lane;
    }
    switch_fiber(own, next != nullptr ? next->context : worker.context);
}

void retire(Thread& thread) {
    Warp& warp = *thread.warp;
    end_trial(*thread.worker);
    settle_suspicion(thread);
    warp.live &= ~lane_bit(thread.lane());
    warp.ready &= warp.live;
    --thread.block->live;
    thread.block->progressed = true;
    note_finish(thread);

    Operation& operation = thread.launch->issued.operation;
    operation.storing_threads += thread.global_stores > 0 ? 1 : 0;
    operation.most_stores_by_thread = std::max(operation.most_stores_by_thread, thread.global_stores);
    if (warp.meeting != 0) {
        complete_meetings(warp);
    }
}

void fiber_main() {
    Thread& thread = *current_thread;
    Worker& worker = *thread.worker;
    const LaunchPlan& plan = thread.launch->plan;
    plan.thread_main(plan.arguments.data());
    retire(thread);
    switch_to(worker, next_thread(worker, *thread.warp), thread.context);
}

SIM_INLINE void pass_on(Thread& thread, Place place) {
    Worker& worker = *thread.worker;
    thread.warp->positions[thread.lane()] = position(thread.stack_top - place.stack_pointer, place.pc);
    Thread* next = next_thread(worker, *thread.warp);
    if (next != &thread) {
        switch_to(worker, next, thread.context);
    }
}

SIM_INLINE bool has_filled_stack(const Thread& thread, Place place) {
    return thread.stack_top - place.stack_pointer > stack_bytes - stack_reserve;
}

SIM_INLINE bool has_spent_budget(const Thread& thread) {
    return thread.worker->work - thread.worker->progressed_at > thread.launch->work_budget;
}

__attribute__((noinline)) void settle_and_pass_on(Thread& thread, Place place) {
    end_trial(*thread.worker);
    settle_suspicion(thread);
    if (has_filled_stack(thread, place)) {
        report_stack_overflow(thread, place.pc, stack_bytes - stack_reserve);
    }
    if (has_spent_budget(thread)) {
        stop_endless_kernel(thread, place.pc);
    }
    pass_on(thread, place);
}

// Mostly there is nothing to settle and the step goes on. That way makes no call, and so saves no registers.
SIM_INLINE void yield_here(Thread& thread, Place place) {
    if (thread.worker->hidden || thread.worker->suspicion || has_filled_stack(thread, place) ||
        has_spent_budget(thread) || thread.warp->to_run == 0) {
        settle_and_pass_on(thread, place);
    } else {
        pass_on(thread, place);
    }
}

__attribute__((noinline)) void yield_after_poll(Thread& thread, Place place) {
    note_branch(thread, place.pc);
    settle_and_pass_on(thread, place);
}

}  // namespace

void prepare_fiber(Thread& thread) {
    thread.context = new_fiber(thread.stack_top, stack_bytes, fiber_main);
    thread.warp->positions[thread.lane()] = 0;
}

void run_warp(Worker& worker, Warp& warp) {
    warp.steps_left = steps_in_a_turn;
    if (Thread* thread = next_thread(worker, warp)) {
        switch_to(worker, thread, worker.context);
    }
}

void yield(Thread& thread, Place place) {
    yield_here(thread, place);
}

void abandon_launch(Thread& thread, cudaError_t fault) {
    end_trial(*thread.worker);
    thread.launch->fault = fault;
    switch_to(*thread.worker, nullptr, thread.context);
    __builtin_unreachable();
}

Thread& device_thread(const char* what) {
    if (current_thread == nullptr) {
        report_device_code_on_host(what, false);
    }
    return *current_thread;
}

bool on_device() {
    return current_thread != nullptr;
}

void stop_watching() {
    if (current_thread != nullptr) {
        ++current_thread->unwatched;
    }
}

void resume_watching() {
    if (current_thread != nullptr) {
        --current_thread->unwatched;
    }
}

void host_function(const char* name) {
    if (current_thread != nullptr) {
        report_host_code_on_device(*current_thread, name);
    }
}

void device_function(const char* name) {
    if (current_thread == nullptr) {
        report_device_code_on_host(name, true);
    }
}

void trap() {
    Thread& thread = device_thread("__trap");
    report_trap(thread, SIM_CALLER.pc);
    abandon_launch(thread, cudaErrorLaunchFailure);
}

}  // namespace sim::detail

extern "C" void __sanitizer_cov_trace_pc() {
    sim::detail::Thread* thread = sim::detail::current_thread;
    if (thread != nullptr && thread->unwatched == 0) {
        ++thread->branches;
        if (thread->has_polled) {
            sim::detail::yield_after_poll(*thread, SIM_CALLER);
        } else {
            sim::detail::yield_here(*thread, SIM_CALLER);
        }
    }
}
