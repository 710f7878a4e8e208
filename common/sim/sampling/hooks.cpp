// What the device code of an estimating run calls: see compiler/symbols.cpp. Nothing is checked.
#include "sampling/hooks.hpp"

#include <cstring>

#include "engine/scheduler/scheduler.hpp"

namespace sim::detail {
namespace {

using sampling::note_access;
using sampling::Role;
using sampling::running_sample;

constexpr std::uint64_t uncounted_heads_in_a_step = 1024;

std::uint64_t word_at(const void* address, std::size_t size) {
    std::uint64_t word = 0;
    std::memcpy(&word, address, std::min(size, sizeof(word)));
    return word;
}

// A thread that keeps coming back to the same value in the same place is waiting, and must let the others
// run. It may look at any number of places in turn, so one is remembered for twice as long each time.
void note_poll(Thread& thread, const void* address, std::uint64_t value, std::uintptr_t pc) {
    Poll& known = thread.polls.front();
    unsigned& age = known.branches;
    unsigned& longest_age = known.stores;
    const auto site = static_cast<SiteId>(pc);
    if (known.site == site && known.address == address) {
        known = {address, value, site, known.value == value ? known.repeats + 1 : 0, 0, age + 1};
    } else if (++age > longest_age) {
        known = {address, value, site, 0, 0, 2 * age};
    }
    thread.has_polled = true;
    if (known.repeats >= 3) {
        thread.warp->stalled |= lane_bit(thread.lane());
    }
}

// Lanes that are not counted do not stop at each basic block. They stop here, as lanes that signal must.
void keep_in_step(Thread& thread, Place place) {
    if (!running_sample->is_counting) {
        yield(thread, place);
    }
}

void note_volatile(const void* address, std::size_t size, bool stores, Place place) {
    Thread* thread = current_thread;
    if (thread == nullptr || thread->unwatched != 0) {
        return;
    }
    note_access(address, {place.pc, stores ? Role::store : Role::load_past_l1, size});
    if (stores) {
        thread->block->progressed = true;
    } else {
        note_poll(*thread, address, word_at(address, size), place.pc);
    }
    keep_in_step(*thread, place);
}

std::uintptr_t pc_of_atomic = 0;

}  // namespace

extern "C" void cudasim_estimating__sanitizer_cov_trace_pc() {
    Thread* thread = current_thread;
    if (thread == nullptr || thread->unwatched != 0) {
        return;
    }
    if (++running_sample->heads % uncounted_heads_in_a_step != 0 && !running_sample->is_counting) {
        return;
    }
    const Place place = SIM_CALLER;
    const sampling::Op* head = sampling::cached_op_at(place.pc);
    if (head != nullptr && head->loop_end != 0) {
        yield(*thread, {head->loop_end, place.stack_pointer});
    }
    yield(*thread, {head != nullptr ? head->position : place.pc, place.stack_pointer});
}

#define SIM_ESTIMATING_HOOKS(size)                                                 \
    extern "C" void cudasim_estimating__tsan_read##size(void* address) {           \
        note_access(address, {SIM_CALLER.pc, Role::load, size});                   \
    }                                                                              \
    extern "C" void cudasim_estimating__tsan_write##size(void* address) {          \
        note_access(address, {SIM_CALLER.pc, Role::store, size});                  \
    }                                                                              \
    extern "C" void cudasim_estimating__tsan_volatile_read##size(void* address) {  \
        note_volatile(address, size, false, SIM_CALLER);                           \
    }                                                                              \
    extern "C" void cudasim_estimating__tsan_volatile_write##size(void* address) { \
        note_volatile(address, size, true, SIM_CALLER);                            \
    }

SIM_ESTIMATING_HOOKS(1)
SIM_ESTIMATING_HOOKS(2)
SIM_ESTIMATING_HOOKS(4)
SIM_ESTIMATING_HOOKS(8)
SIM_ESTIMATING_HOOKS(16)

extern "C" void cudasim_estimating__tsan_read_range(void* address, std::size_t size) {
    note_access(address, {SIM_CALLER.pc, Role::load, size, false});
}

extern "C" void cudasim_estimating__tsan_write_range(void* address, std::size_t size) {
    note_access(address, {SIM_CALLER.pc, Role::store, size, false});
}

extern "C" void cudasim_estimating__tsan_vptr_update(void* /*address*/, void* /*table*/) {}

void estimating_begin_atomic(void* address, std::size_t size, bool can_wait, Update kind) {
    const Place place = SIM_CALLER;
    Thread& thread = device_thread("an atomic function");
    if (thread.warp->stalled != 0) {
        keep_in_step(thread, place);
    }
    thread.worker->atomic = {address, size, word_at(address, size), nullptr, nullptr, kind, can_wait};
    pc_of_atomic = place.pc;
    ++thread.unwatched;
}

void estimating_end_atomic() {
    Thread& thread = *current_thread;
    --thread.unwatched;
    const RunningAtomic& update = thread.worker->atomic;
    const std::uint64_t value = word_at(update.address, update.size);
    const sampling::Op* op = sampling::cached_op_at(pc_of_atomic);
    Role role = update.kind == Update::swaps ? Role::swap : Role::integer_atomic;
    if (update.kind == Update::loads || update.kind == Update::stores) {
        role = update.kind == Update::loads ? Role::load_past_l1 : Role::store;
    } else if (op != nullptr && op->adds_floats) {
        role = Role::float_atomic;
    }
    note_access(update.address, {pc_of_atomic, role, update.size});
    if (value != update.value_before) {
        thread.block->progressed = true;
    } else if ((update.can_wait || update.kind == Update::loads) && (op == nullptr || op->is_answered)) {
        note_poll(thread, update.address, value, pc_of_atomic);
    }
}

void estimating_fence(Scope /*scope*/) {}

// A copy lands at once.
void estimating_async_copy(void* shared, const void* global, std::size_t bytes, std::size_t source_bytes,
                           bool past_l1) {
    const std::uintptr_t pc = SIM_CALLER.pc;
    note_access(shared, {pc, Role::store, bytes});
    if (source_bytes > 0) {
        note_access(global, {pc, past_l1 ? Role::load_past_l1 : Role::load, bytes});
    }
    std::memset(shared, 0, bytes);
    std::copy_n(static_cast<const char*>(global), std::min(bytes, source_bytes), static_cast<char*>(shared));
}

void estimating_async_commit() {}
void estimating_async_wait(std::size_t /*groups_left*/) {}

void estimating_wait_for_other_blocks() {
    const Place place = SIM_CALLER;
    Thread& thread = device_thread("a grid's sync()");
    Launch& launch = *thread.launch;
    if (!launch.issued.operation.cooperative) {
        abandon_launch(thread, cudaErrorLaunchFailure);
    }
    const std::uint64_t blocks = launch.issued.operation.grid.count();
    const std::uint64_t goal = ((launch.grid_arrivals++ / blocks) + 1) * blocks;
    running_sample->count_grid_sync();
    thread.block->progressed = true;
    while (launch.grid_arrivals < goal && !running_sample->skips_grid_syncs()) {
        thread.warp->stalled |= lane_bit(thread.lane());
        yield(thread, {place.pc - 1, place.stack_pointer});  // where there is nothing to count
    }
    yield(thread, place);
}

}  // namespace sim::detail
