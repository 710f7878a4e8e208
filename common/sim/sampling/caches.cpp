#include "sampling/caches.hpp"

#include <algorithm>
#include <cmath>

#include "engine/memory/growth.hpp"

namespace sim::sampling {
namespace {

unsigned count_sectors(unsigned sectors) {
    return (0x4332322132212110 >> (4 * sectors)) & 7;
}

unsigned count_pieces(unsigned sectors) {
    return ((sectors & 3) != 0 ? 1 : 0) + ((sectors & 12) != 0 ? 1 : 0);
}

double part_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

}  // namespace

// In sectors.
struct Caches::Footprint {
    double span = 0;
    double all = 0;
    double of_wave = 0;      // the blocks that are resident together
    double wave_again = 0;   // fetches of what an earlier wave had
    double later_again = 0;  // and of what no neighbour had, as in a gather
};

Caches::Caches(const detail::limits::Card& card, const LaunchWork& launch) : card_(card), grid_(launch.grid) {
    const auto blocks = static_cast<double>(grid_.count());
    const auto multiprocessors = static_cast<double>(card.multiprocessors);
    const double together = std::min<double>(launch.resident_blocks, std::ceil(blocks / multiprocessors));
    const auto l1_bytes = static_cast<double>(card.l1_bytes);
    blocks_at_once_ = std::min(blocks, together * multiprocessors);
    l1_bytes_ = std::max(l1_bytes - (together * static_cast<double>(launch.shared_bytes)), l1_bytes / 16);
    l1_lines_of_block_ = static_cast<std::uint32_t>(l1_bytes_ / line_bytes / together);
    l2_sectors_of_block_ =
        static_cast<std::uint32_t>(static_cast<double>(card.l2_bytes) / sector_bytes / blocks_at_once_);
}

Stream& Caches::stream(const detail::Allocation& allocation, bool writes) {
    for (Stream& stream : streams_) {
        if (stream.allocation == &allocation && stream.writes == writes) {
            return stream;
        }
    }
    const std::size_t count = (allocation.bytes / line_bytes) + 2;
    auto* lines = static_cast<CacheLine*>(std::calloc(count, sizeof(CacheLine)));
    if (lines == nullptr) {
        detail::run_out_of_memory(count * sizeof(CacheLine));
    }
    return streams_.emplace_back(Stream{&allocation, writes, streams_.size(), {lines, &std::free}});
}

unsigned Caches::touch(Stream& stream, Visit& visit, std::uintptr_t line, unsigned sectors, bool through_l1,
                       Use& use) const {
    CacheLine& state =
        stream.lines[line - (reinterpret_cast<std::uintptr_t>(stream.allocation->base) / line_bytes)];
    if (state.last.number != visit.number) {
        state.of_block_before = state.last.number + 1 == visit.number ? state.in_l2 : 0;
        state.in_l1 = state.in_l2 = 0;
        state.last = visit;
        stream.first_line = std::min(stream.first_line, line);
        stream.last_line = std::max(stream.last_line, line);
    }
    if (through_l1) {
        if (state.in_l1 == 0 || visit.l1_lines - state.last.l1_lines >= l1_lines_of_block_) {
            state.in_l1 = 0;
            ++visit.l1_lines;
        }
        state.last.l1_lines = visit.l1_lines;
        sectors &= ~std::exchange(state.in_l1, state.in_l1 | sectors);
    }
    if (sectors == 0) {
        return 0;
    }
    if (visit.l2_sectors - state.last.l2_sectors >= l2_sectors_of_block_) {
        state.in_l2 = 0;
    }
    const unsigned fetched = sectors & ~state.in_l2;
    use.l2_sectors += count_sectors(sectors);
    use.l2_lines += 1;
    use.fetches += count_sectors(fetched);
    use.overlaps += count_sectors(fetched & state.of_block_before);
    use.pieces += count_pieces(state.in_l2 | fetched) - count_pieces(state.in_l2);
    stream.sectors_fetched += count_sectors(fetched & ~state.of_block_before);
    stream.sectors_seen += count_sectors(sectors & ~state.ever);
    state.last.l2_sectors = visit.l2_sectors += count_sectors(fetched);
    state.in_l2 |= sectors;
    state.ever |= sectors;
    return sectors;
}

void Caches::note_neighbour(const Sums& block, int axis) {
    for (Stream& stream : streams_) {
        stream.beside_neighbours.at(axis).add(block.use(stream.number), 1);
    }
}

// A step along an axis of the grid adds the part of a block's sectors that its neighbour did not have. So in
// a product of matrices, one factor grows only with x, and the other only with y.
Caches::Footprint Caches::footprint(const Stream& stream, const Use& use, Seen seen) const {
    const auto blocks = static_cast<double>(grid_.count());
    const auto of_first = [&](double count) {
        double sectors = use.fetches / blocks;
        const std::array sides{grid_.x, grid_.y, grid_.z};
        for (std::size_t axis = 0; axis < sides.size(); ++axis) {
            const Use& beside = stream.beside_neighbours[axis];
            const double steps = std::clamp<double>(count, 1, sides[axis]) - 1;
            sectors *= 1 + (steps * (1 - part_of(beside.overlaps, beside.fetches)));
            count /= sides[axis];
        }
        return sectors;
    };
    const double spanned = static_cast<double>(stream.last_line - stream.first_line + 1) * line_bytes;
    const auto allocated = static_cast<double>(stream.allocation->bytes);
    // Blocks that take their work from a counter fill the start of an array, wherever they lie in the grid.
    const bool has_only_begun = seen == Seen::some_blocks &&
                                stream.sectors_seen * sector_bytes > spanned / 2 &&
                                stream.sectors_fetched < 1.1 * stream.sectors_seen;
    const bool is_span_known = seen != Seen::parts_of_blocks && !has_only_begun;
    Footprint footprint;
    footprint.span = std::ceil((is_span_known ? std::min(spanned, allocated) : allocated) / sector_bytes);
    const double waves = blocks / blocks_at_once_;
    const double by_steps = of_first(blocks);
    // The sample itself may show more: blocks then share with their neighbours, but not with all of a row.
    const bool is_refuted = by_steps < stream.sectors_seen * 0.9;
    footprint.all = seen == Seen::all ? stream.sectors_seen
                                      : std::min(is_refuted ? use.fetches : by_steps, footprint.span);
    footprint.of_wave =
        std::min(is_refuted ? footprint.all / waves : of_first(blocks_at_once_), footprint.all);
    footprint.later_again = std::max(by_steps - footprint.all, 0.0);
    footprint.wave_again = std::max((waves * footprint.of_wave) - std::max(by_steps, footprint.all), 0.0);
    return footprint;
}

void Caches::settle(Sums& grid, Seen seen) const {
    std::vector<Footprint> footprints;
    double of_wave = 0;
    double gathered = 0;
    for (const Stream& stream : streams_) {
        const Footprint& own = footprints.emplace_back(footprint(stream, grid.use(stream.number), seen));
        of_wave += own.of_wave;
        gathered += own.later_again > own.all ? own.all : 0;
    }
    // Of more than fits, the cache holds a random part.
    const auto missing = [&](double sectors) {
        return std::max(1 - part_of(static_cast<double>(card_.l2_bytes) / sector_bytes, sectors), 0.0);
    };
    for (const Stream& stream : streams_) {
        const Use all = grid.use(stream.number);
        const Footprint& own = footprints[stream.number];
        const double again = own.later_again * missing(std::max(gathered, own.all));
        const double moved = own.all + again + (own.wave_again * missing(of_wave));

        // A sector that is written in part must be read first.
        const bool is_read = std::any_of(streams_.begin(), streams_.end(), [&](const Stream& other) {
            return other.allocation == stream.allocation && !other.writes;
        });
        const double completed = is_read ? 0 : all.bytes < 0.9 * own.all * sector_bytes ? moved : again;

        // Where nearly all sectors are used, a block's lone ones have their twins in other blocks.
        const double lone = part_of((2 * all.pieces) - all.fetches, all.fetches) *
                            (completed + (own.all > 0.75 * own.span ? again : moved));

        // What fits of a table into the L1 cache comes to each multiprocessor once, whichever block asks.
        const double copies = own.all * static_cast<double>(card_.multiprocessors);
        const double beyond_l1 = stream.writes ? 1 : 1 - part_of(l1_bytes_, own.all * sector_bytes);
        const double past_l1 = std::min(std::max(part_of(copies, all.l2_sectors), beyond_l1), 1.0);
        for (auto& [number, line] : grid.lines) {
            const Use& use = line.use(stream.number);
            const double bytes = part_of(use.fetches, all.fetches) * sector_bytes;
            Work& work = line.work;
            (stream.writes ? work.l2_write_sectors : work.l2_read_sectors) += use.l2_sectors * past_l1;
            (stream.writes ? work.l2_write_lines : work.l2_read_lines) += use.l2_lines * past_l1;
            (stream.writes ? work.memory_write_bytes : work.memory_read_bytes) += moved * bytes;
            work.memory_read_bytes += completed * bytes;
            work.memory_lone_bytes += lone * bytes;
        }
    }
}

}  // namespace sim::sampling
