// A running block, its warps and its threads.
#pragma once

#include <sim/detail/kernel.hpp>
#include <sim/detail/local_array.hpp>
#include <sim/detail/unset_local.hpp>

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "host/fiber.hpp"
#include "state/launch/async_copies.hpp"
#include "state/launch/lanes.hpp"
#include "state/launch/overflows.hpp"
#include "state/launch/race_records.hpp"
#include "state/launch/signals.hpp"
#include "state/memory/memory.hpp"

namespace sim::detail {

struct Block;
struct Device;
struct Launch;
struct Warp;
struct Worker;

constexpr std::size_t stack_bytes = 256 * limits::kibibyte;

enum class Collective : std::uint8_t { barrier, ballot, shuffle, gather, matrix };

// A lane's part in an operation of its warp.
struct Meeting {
    Collective collective = Collective::barrier;
    Lanes mask = 0;
    const void* mine = nullptr;  // of a matrix instruction: its name
    void* result = nullptr;
    std::size_t size = 0;
    unsigned source = 0;
    Lanes answer = 0;
};

// A loop that a thread has entered: see progress.hpp.
struct LoopRun {
    std::uintptr_t pc;
    double counter;
    std::uint64_t advanced_at;  // by its block's work
    bool went_back;
};

struct Thread {
    Fiber context = nullptr;
    Warp* warp = nullptr;
    Block* block = nullptr;
    Worker* worker = nullptr;
    Launch* launch = nullptr;
    Device* device = nullptr;
    std::uintptr_t stack_top = 0;
    uint3 index{};
    unsigned id = 0;
    unsigned unwatched = 0;
    bool just_fenced = false;
    bool has_polled = false;
    std::uint64_t global_stores = 0;
    const void* last_loaded = nullptr;
    Site* last_load = nullptr;
    unsigned branches = 0;  // how many basic blocks it has entered
    unsigned branches_at_load = 0;
    std::vector<LoopRun> loops;     // the innermost is last
    std::uintptr_t waiting_at = 0;  // the pc of a barrier or a meeting

    const LocalArray* local_arrays = nullptr;  // the innermost in scope
    UnsetLocal* unset_locals = nullptr;        // likewise
    Time fenced_at = never;
    Knowledge knowledge;
    Meeting meeting;
    std::array<Poll, 4> polls;
    std::array<unsigned, 2> stores{};   // to other memory and to shared, counted from its first poll
    std::optional<Poll> untested_load;  // its last volatile load, until its next branch
    std::optional<Race> racing_load;    // its last volatile load that met an unordered write
    const void* lost_swap_at = nullptr;
    Site* lost_swap_load = nullptr;
    std::unique_ptr<RecentOverflows> overflows;  // null until its first

    [[nodiscard]] unsigned lane() const { return id % limits::warp_size; }

    void note_load(const void* address, Site& site) {
        last_loaded = address;
        last_load = &site;
        branches_at_load = branches;
    }
    void note_store(const void* address) const {
        if (address == last_loaded && branches != branches_at_load) {
            last_load->habits.guards = true;
        }
    }
};

// When sets of a warp's lanes last met.
class Meetings {
public:
    void clear() {
        whole_warp_ = never;
        parts_.clear();
    }
    void add(Lanes lanes, bool whole_warp, Time time);
    [[nodiscard]] Time whole_warp() const { return whole_warp_; }
    [[nodiscard]] bool met_since(Time time, Lanes pair) const {
        return time < whole_warp_ || (!parts_.empty() && part_met_since(time, pair));
    }

private:
    [[nodiscard]] bool part_met_since(Time time, Lanes pair) const;

    Time whole_warp_ = never;
    std::vector<std::pair<Lanes, Time>> parts_;
};

struct Warp {
    Thread* threads = nullptr;
    Lanes exist = 0;
    Lanes live = 0;  // have not returned
    Lanes ready = 0;
    Lanes stalled = 0;  // ready, but waiting for memory to change: the others go first
    Lanes meeting = 0;
    Lanes active = 0;  // take the current step together
    Lanes to_run = 0;  // those of them that have not taken it yet
    unsigned steps_left = 0;
    std::array<std::uint64_t, limits::warp_size> positions{};  // the lowest runs first

    Meetings barriers;   // __syncwarp() orders all accesses
    Meetings exchanges;  // a shuffle or a vote only shows that earlier loads are done
    std::uintptr_t first_split_meeting = 0;
};

struct SavedShared {
    Allocation* allocation;
    std::vector<std::byte> data;
    Shadow shadow;
};

struct Block {
    std::uint64_t id = 0;
    uint3 index{};
    std::vector<Thread> threads;
    std::vector<Warp> warps;
    unsigned live = 0;
    std::uint64_t global_requests = 0;

    Time start = never;
    Time resumed = never;  // since then no other block has run
    Time barrier = never;
    bool was_suspended = false;
    bool progressed = false;
    std::uint64_t work_of_others = 0;      // while it was suspended
    std::uint64_t suspended_at = 0;        // by the launch's work
    std::uint64_t finished_at = 0;         // by its own work: when one of its threads last returned
    std::optional<unsigned> first_at_end;  // of the threads that have left without a return statement
    int agreed = 0;
    BarrierVote vote{};

    std::optional<Scope> widest_fence;
    bool learned = false;  // some thread knows more than the block
    Knowledge knowledge;
    std::optional<Access> unwritten_read;  // held back until the next barrier
    std::vector<SavedShared> saved_shared;
    AsyncCopies copies;

    // For each byte of dynamic shared memory, the extern array through which it has been used, if any.
    std::vector<Declaration> claims;
    bool claims_overlap = false;
};

// The CUDA thread that this host thread is running, or null in host code. The hooks that a kernel calls
// take no context, so they reach its block, worker, launch and device through this.
inline thread_local Thread* current_thread = nullptr;

}  // namespace sim::detail
