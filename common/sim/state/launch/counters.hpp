// Groups the accesses of a warp into requests, and counts what each request would cost on a card.
#pragma once

#include <sim/detail/variables.hpp>

#include <array>
#include <memory>
#include <vector>

#include "state/launch/lanes.hpp"
#include "state/launch/sites.hpp"
#include "state/memory/limits.hpp"
#include "state/order/operations.hpp"

namespace sim::detail {

struct Allocation;

// The accesses that the lanes of one warp make at one site in one step.
struct Request {
    std::uint32_t lanes = 0;
    Space space = Space::global;
    bool aligned = true;  // false for a struct that a card would move piece by piece
    std::size_t size = 0;
    std::array<std::uintptr_t, limits::warp_size> addresses{};

    [[nodiscard]] bool has_room_for(unsigned lane, std::size_t bytes) const {
        return lanes != 0 && size == bytes && (lanes & lane_bit(lane)) == 0;
    }
    void add(unsigned lane, const void* address) {
        lanes |= lane_bit(lane);
        addresses[lane] = reinterpret_cast<std::uintptr_t>(address);
    }
};

// A struct such as float3 moves in pieces as large as its alignment, which the addresses betray.
std::size_t instruction_size(const Request& request);

// What one instruction takes of the banks of shared memory.
struct BankPasses {
    unsigned least;
    unsigned conflicts;
};

BankPasses bank_passes(const Request& request, bool may_pair);

// Where the lanes of an asynchronous copy read. Those that only fill with zeros are not among them.
struct CopySources {
    Request request;
    bool past_l1 = false;
};

// What one worker counts at one site.
struct Tally {
    std::uintptr_t pc = 0;
    Action action = Action::load;
    Site* site = nullptr;
    Allocation* ordinary_allocation = nullptr;  // of the request's last lane, if it is global or shared
    Request request;
    Counts counts;  // in the running launch
    bool counted = false;
    bool moves_matrices = false;                     // ldmatrix or stmatrix
    std::unique_ptr<CopySources> sources = nullptr;  // of an asynchronous copy
};

class Counters {
public:
    // Null if it is not in the cache.
    Tally* recent_tally(std::uintptr_t pc, Action action) {
        Tally* tally = cached(pc, action);
        return tally != nullptr && tally->pc == pc && tally->action == action ? tally : nullptr;
    }

    Tally& tally_at(Sites& sites, std::uintptr_t pc, Action action) {
        if (recent_tally(pc, action) == nullptr) {
            cached(pc, action) = &tally_of(sites.at(pc, action));
        }
        return *cached(pc, action);
    }

    void add(Tally& tally, unsigned lane, const void* address, std::size_t size, Space space, bool aligned) {
        if (!tally.request.has_room_for(lane, size) || tally.request.space != space) {
            open(tally, size, space, aligned);
        }
        tally.request.add(lane, address);
    }

    // Every active lane has now run the same stretch of code, so the open requests are complete.
    void end_step() {
        for (Tally* tally : open_) {
            close(*tally);
        }
        open_.clear();
    }

    void add_product(Sites& sites, std::uintptr_t pc, unsigned multiply_adds);
    void end_launch(Issued& launch);

    // Of all launches so far.
    [[nodiscard]] std::uint64_t global_requests() const { return global_requests_; }

private:
    Tally*& cached(std::uintptr_t pc, Action action) {
        return cache_[(pc + static_cast<unsigned>(action)) % cache_.size()];
    }
    Tally& tally_of(Site& site);
    void open(Tally& tally, std::size_t size, Space space, bool aligned);
    void close(Tally& tally);
    void note_counted(Tally& tally);

    std::uint64_t global_requests_ = 0;
    std::vector<Tally*> open_;
    std::vector<Tally*> counted_;
    std::vector<std::unique_ptr<Tally>> tallies_;  // by the id of the site
    std::array<Tally*, 16384> cache_{};
};

}  // namespace sim::detail
