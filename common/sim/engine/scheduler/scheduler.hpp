// Runs the lanes of a warp in step, each on its own fiber.
//
// The compiler calls us at the head of every basic block. A lane stops there, and the lanes that stand
// earliest in the code go on together. So lanes part at a branch and join again after it, as on a card, and
// the accesses of one step form the warp's requests.
#pragma once

#include "state/device.hpp"

namespace sim::detail {

// Where in the program a lane stands.
struct Place {
    std::uintptr_t pc;
    std::uintptr_t stack_pointer;
};

// So many bits of its pc go into a lane's position.
constexpr unsigned pc_bits = 44;

// The place from which the enclosing function was called.
#define SIM_CALLER                                                     \
    ::sim::detail::Place {                                             \
        reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)), \
            reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa())    \
    }

// What things cost against the budget of an endless kernel, in rough proportion to the time they take.
namespace cost {
constexpr std::uint64_t step = 3;
constexpr std::uint64_t lane = 4;
constexpr std::uint64_t access = 4;
constexpr std::uint64_t collective = 8;
constexpr std::uint64_t library_call = 20;
constexpr std::uint64_t poll = 8;
}  // namespace cost

void prepare_fiber(Thread& thread);

// Returns when no lane is ready, or the warp has had its turn.
void run_warp(Worker& worker, Warp& warp);

// Lets other lanes run. A lane that has taken itself out of `ready` comes back once it is put in again.
void yield(Thread& thread, Place place);

// Ends the launch at once, as a fault does on a card.
[[noreturn]] void abandon_launch(Thread& thread, cudaError_t fault);

// The running CUDA thread. In host code, reports that `what` is for kernels only.
Thread& device_thread(const char* what);

}  // namespace sim::detail
