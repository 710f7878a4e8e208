// Collects the accesses of a warp's step into requests, and counts what each takes of the memory system.
#pragma once

#include "sampling/caches.hpp"
#include "sampling/code/function.hpp"

namespace sim::sampling {

enum class Role : std::uint8_t {
    load,
    load_past_l1,
    store,
    matrix_load,
    matrix_store,
    integer_atomic,
    swap,
    float_atomic,
};

// An access at one place in the code.
struct Issue {
    std::uintptr_t pc;
    Role role;
    std::size_t size;
    bool is_aligned = true;
};

class Requests {
public:
    Requests(const detail::Memory& memory, Caches& caches) : memory_(memory), caches_(caches) {}

    // The lanes of a step make the same accesses in the same order, or leave some out.
    void add(unsigned lane, const void* address, const Issue& issue) {
        next_ = std::exchange(lane_, lane) == lane ? next_ : 0;
        while (next_ < count_ && !open_[next_].is_for(issue, lane)) {
            ++next_;
        }
        if (next_ == count_) {
            open(issue);
        }
        open_[next_++].request.add(lane, address);
    }

    // Ends the step, and tells each operation how far its requests went. Returns how many lines they touched.
    std::size_t close(Sums& sums, Visit& visit, const detail::Thread& first, bool has_local_memory);
    void forget() { count_ = next_ = 0; }

    // The turns of atomics on the busiest sector, and on the busiest queue, of a grid with so many in all.
    [[nodiscard]] std::pair<double, double> busiest(double turns_of_grid) const;

    // Whether a thread has taken a number from a counter in global memory.
    [[nodiscard]] bool has_tickets() const { return has_tickets_; }

private:
    struct Open {
        std::uintptr_t pc = 0;
        Role role = Role::load;
        detail::Request request;
        const Op* op = nullptr;
        int stores_before = 0;  // in this step, and the same space

        [[nodiscard]] bool is_for(const Issue& issue, unsigned lane) const {
            return pc == issue.pc && role == issue.role && request.has_room_for(lane, issue.size);
        }
        [[nodiscard]] std::uintptr_t address() const {
            return request.addresses[detail::first_lane(request.lanes)];
        }
    };

    // The atomics on so many bytes wait in one queue.
    static constexpr std::size_t queue_bytes = 512;

    struct Contention {
        std::array<double, queue_bytes / sector_bytes> turns{};
        std::uint32_t first_visit = 0;
        bool has_many_blocks = false;
    };

    struct Piece;

    void open(const Issue& issue);
    void merge_neighbours();
    void count(const Open& open, Sums& sums, Visit& visit);
    Reach count_global(const Open& open, LineSums& line, Traffic& traffic, Visit& visit);
    bool count_line(const Open& open, const Piece& piece, LineSums& line, Visit& visit);
    void count_turns(const Piece& piece, Role role, Work& work, const Visit& visit);

    const detail::Memory& memory_;
    Caches& caches_;
    std::vector<Open> open_;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
    unsigned lane_ = 0;
    std::vector<Open*> mergeable_;
    std::size_t lines_touched_ = 0;
    std::unordered_map<std::uintptr_t, Contention> contention_;  // by queue
    double turns_ = 0;
    bool has_tickets_ = false;
};

// op_at(), with a cache.
inline const Op* cached_op_at(std::uintptr_t pc) {
    static std::array<std::pair<std::uintptr_t, const Op*>, 16384> cache;
    auto& entry = cache[pc % cache.size()];
    if (entry.first != pc) {
        entry = {pc, op_at(pc)};
    }
    return entry.second;
}

}  // namespace sim::sampling
