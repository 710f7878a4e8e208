// What runs blocks, one thread at a time, as a multiprocessor does. Nothing here is shared with another
// worker.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "host/fiber.hpp"
#include "state/launch/counters.hpp"
#include "state/launch/race_records.hpp"

namespace sim::detail {

// The atomic between begin_atomic() and end_atomic().
struct RunningAtomic {
    void* address;
    std::size_t size;
    std::uint64_t value_before;
    Site* site;
    Site* peek;
    Update kind;
    bool can_wait;
};

// The true value of a place, while the running thread is shown an old one.
struct HiddenValue {
    void* address;
    std::size_t size;
    std::uint64_t value;
};

// The places from which a kernel has been seen to fetch the address of a __shared__ or __device__ variable.
// It does so before each use of the variable, and telling such a place from host memory takes long.
class KnownReferences {
public:
    void add(const void* place) { slots_[slot_of(place)] = place; }
    [[nodiscard]] bool contain(const void* place) const {
        return place != nullptr && slots_[slot_of(place)] == place;
    }

private:
    static constexpr std::size_t count = 64;
    static std::size_t slot_of(const void* place) {
        return reinterpret_cast<std::uintptr_t>(place) / sizeof(void*) % count;
    }

    std::array<const void*, count> slots_{};
};

using Matrix = std::array<std::array<double, 32>, 32>;

// Programs wait for as many as 10^9 cycles, which must fit into the budget of an endless kernel.
constexpr long long cycles_a_reading = 1000;

struct Warp;

struct Worker {
    // Forgets the last launch, which a fault may have ended at any point.
    void begin_launch() {
        work = finished_at = progressed_at = 0;
        suspicion.reset();
        hidden.reset();
        atomic_after_store.reset();
        displaced_reads.clear();
        references = {};
    }

    // In the running launch.
    Fiber context = nullptr;  // its own, while one of its threads runs
    std::uint64_t work = 0;
    std::uint64_t finished_at = 0;    // the work at which a thread last returned,
    std::uint64_t progressed_at = 0;  // or else a loop's counter advanced
    DisplacedReads displaced_reads;
    KnownReferences references;
    bool reversed = false;                      // the last block, warp and lane go first
    void (*before_step)(Warp& warp) = nullptr;  // of an estimating run, once the step's lanes are chosen

    // Of the running thread, and settled before another runs.
    std::optional<Suspicion> suspicion;
    std::optional<HiddenValue> hidden;
    RunningAtomic atomic{};
    std::optional<Race> atomic_after_store;

    // Kept from launch to launch, so that the next finds them ready.
    long long cycles = 0;  // what clock64() reads
    std::vector<std::uintptr_t> stack_tops;
    std::vector<Matrix> matrices;  // the operands of a matrix product, too large for a thread's stack
    Counters counters;
};

}  // namespace sim::detail
