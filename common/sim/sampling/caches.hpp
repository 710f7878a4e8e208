// What the caches keep from memory. Within a block that is simulated: it has its share of each cache, and
// loses what it has not used for longest. Between blocks it is inferred, from what neighbours in the sample
// share.
#pragma once

#include <array>
#include <cstdlib>
#include <deque>
#include <memory>

#include "sampling/sums.hpp"
#include "state/device.hpp"

namespace sim::sampling {

constexpr std::size_t sector_bytes = 32;
constexpr std::size_t line_bytes = 128;

// One block's stay in the caches. Their clocks count what it has brought in.
struct Visit {
    std::uint32_t number = 0;  // from 1, in the order in which blocks start
    std::uint32_t l1_lines = 0;
    std::uint32_t l2_sectors = 0;
};

// The masks have a bit for each of a line's four sectors.
struct CacheLine {
    Visit last;
    std::uint8_t in_l1;
    std::uint8_t in_l2;
    std::uint8_t of_block_before;
    std::uint8_t ever;
};

// The reads of one allocation, or its writes.
struct Stream {
    const detail::Allocation* allocation;
    bool writes;
    std::size_t number;
    std::unique_ptr<CacheLine[], decltype(&std::free)> lines;  // which take memory only once they are touched
    std::uintptr_t first_line = UINTPTR_MAX;
    std::uintptr_t last_line = 0;
    double sectors_seen = 0;
    double sectors_fetched = 0;  // by the sample, but for those that a block had from the one before it
    std::array<Use, 3> beside_neighbours{};  // of the blocks that followed their neighbour in x, y and z
};

class Caches {
public:
    Caches(const detail::limits::Card& card, const LaunchWork& launch);

    Stream& stream(const detail::Allocation& allocation, bool writes);
    [[nodiscard]] const std::deque<Stream>& streams() const { return streams_; }

    // Returns the sectors that go on to the L2 cache.
    unsigned touch(Stream& stream, Visit& visit, std::uintptr_t line, unsigned sectors, bool through_l1,
                   Use& use) const;

    void note_neighbour(const Sums& block, int axis);

    enum class Seen : std::uint8_t { parts_of_blocks, some_blocks, all };

    // Gives each line of the whole grid its traffic with the L2 cache and with memory.
    void settle(Sums& grid, Seen seen) const;

private:
    struct Footprint;
    [[nodiscard]] Footprint footprint(const Stream& stream, const Use& use, Seen seen) const;

    const detail::limits::Card& card_;
    Shape grid_;
    double blocks_at_once_;
    double l1_bytes_;  // that shared memory leaves
    std::uint32_t l1_lines_of_block_;
    std::uint32_t l2_sectors_of_block_;
    std::deque<Stream> streams_;
};

}  // namespace sim::sampling
