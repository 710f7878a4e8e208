#include "sampling/requests.hpp"

#include <algorithm>
#include <numeric>

namespace sim::sampling {

using detail::count_lanes;
using detail::each_lane;
using detail::Request;
using detail::Space;

// What a request asks of one line of global memory.
struct Requests::Piece {
    std::uintptr_t line = 0;
    unsigned sectors = 0;
    std::array<std::size_t, line_bytes / sector_bytes> bytes{};
    std::array<unsigned, line_bytes / sector_bytes> turns{};  // the most lanes on one address
};

namespace {

constexpr std::size_t widest_access = 16;
constexpr std::size_t most_contended_lines = 1 << 18;

bool is_atomic(Role role) {
    return role >= Role::integer_atomic;
}

bool is_store(Role role) {
    return role == Role::store || role == Role::matrix_store;
}

using Addresses = std::array<std::uintptr_t, detail::limits::warp_size>;

unsigned sort_addresses(const Request& request, Addresses& addresses) {
    unsigned count = 0;
    each_lane(request.lanes, [&](unsigned lane) { addresses[count++] = request.addresses[lane]; });
    if (!std::is_sorted(addresses.begin(), addresses.begin() + count)) {
        std::sort(addresses.begin(), addresses.begin() + count);
    }
    return count;
}

unsigned distinct_addresses(const Request& request) {
    Addresses addresses;
    const unsigned count = sort_addresses(request, addresses);
    return std::unique(addresses.begin(), addresses.begin() + count) - addresses.begin();
}

// Whether every lane of `second` lies so many bytes after its place in `first`, which is so aligned.
bool follows(const Request& first, const Request& second, std::size_t bytes, std::size_t alignment) {
    std::uintptr_t amiss = 0;
    each_lane(first.lanes, [&](unsigned lane) {
        amiss |=
            (second.addresses[lane] - first.addresses[lane] - bytes) | (first.addresses[lane] % alignment);
    });
    return first.lanes == second.lanes && first.size == second.size && amiss == 0;
}

unsigned most_lanes_in_a_bank(const Request& request) {
    std::array<unsigned, 32> lanes{};
    each_lane(request.lanes, [&](unsigned lane) { ++lanes[request.addresses[lane] / 4 % lanes.size()]; });
    return *std::max_element(lanes.begin(), lanes.end());
}

void count_shared(const Request& request, Role role, Work& work, Traffic& traffic) {
    const auto [least, conflicts] = detail::bank_passes(request, role == Role::load);
    work.shared_requests += 1;
    traffic.conflicts += conflicts;
    if (role == Role::float_atomic) {
        work.shared_float_atomic_passes += most_lanes_in_a_bank(request);
    } else if (role == Role::integer_atomic && distinct_addresses(request) > 1) {
        work.shared_atomic_passes += most_lanes_in_a_bank(request);
    } else if (is_atomic(role)) {
        work.shared_atomic_passes += least + conflicts;
    } else {
        const bool by_rows = role == Role::matrix_load || role == Role::matrix_store;
        work.shared_passes +=
            (by_rows ? count_lanes(request.lanes) * request.size / line_bytes : least) + conflicts;
        work.shared_conflicts += conflicts;
    }
}

Traffic& traffic_of(Counts& counts, Space space, Role role) {
    if (space == Space::constant) {
        return counts.constant_loads;
    }
    if (space == Space::shared) {
        return is_atomic(role)  ? counts.shared_atomics
               : is_store(role) ? counts.shared_stores
                                : counts.shared_loads;
    }
    return is_atomic(role)  ? counts.global_atomics
           : is_store(role) ? counts.global_stores
                            : counts.global_loads;
}

}  // namespace

void Requests::open(const Issue& issue) {
    open_.resize(std::max(open_.size(), ++count_));
    Open& open = open_[count_ - 1];
    open.pc = issue.pc;
    open.role = issue.role;
    open.request.lanes = 0;
    open.request.size = issue.size;
    open.request.aligned = issue.is_aligned;
}

// The GPU's compiler makes one wide access of neighbouring ones, where it knows that they are aligned: in
// shared memory, and in a vector. It also drops a load of what it has just loaded.
void Requests::merge_neighbours() {
    std::sort(mergeable_.begin(), mergeable_.end(), [](const Open* a, const Open* b) {
        return std::tuple(a->role, a->address(), a) < std::tuple(b->role, b->address(), b);
    });
    const bool only_loads = mergeable_.back()->role == Role::load;
    for (std::size_t size = only_loads ? 0 : 1; size < widest_access;
         size = std::max<std::size_t>(2 * size, 1)) {
        Open* last = nullptr;
        for (Open* open : mergeable_) {
            if (open->request.lanes == 0) {
                continue;
            }
            if (last != nullptr && last->role == open->role && (size == 0 || last->request.size == size) &&
                last->address() + size == open->address() &&
                follows(last->request, open->request, size, std::max<std::size_t>(2 * size, 1))) {
                last->request.size += size;
                open->request.lanes = 0;
            } else {
                last = open;
            }
        }
    }
}

std::size_t Requests::close(Sums& sums, Visit& visit, const detail::Thread& first, bool has_local_memory) {
    mergeable_.clear();
    lines_touched_ = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        Open& open = open_[i];
        const Op* op = open.op = cached_op_at(open.pc);
        const detail::Allocation* allocation = memory_.find(reinterpret_cast<void*>(open.address()));
        if (op == nullptr || allocation == nullptr) {
            const std::uintptr_t top = first.warp->threads[detail::first_lane(open.request.lanes)].stack_top;
            if (op != nullptr && op->kind == Op::Kind::access && has_local_memory &&
                top - open.address() < detail::stack_bytes) {
                Work& work = sums.lines[op->line].work;
                (is_store(open.role) ? work.local_stores : work.local_loads) += 1;
                work.accesses += 1;
            }
            open.request.lanes = 0;
            continue;
        }
        open.request.space = allocation->space;
        op->is_shared = allocation->space == Space::shared;
        (is_store(open.role) ? op->store_reach : op->load_reach) = Reach::near;
        if ((open.role == Role::load || open.role == Role::store) && open.request.aligned &&
            op->kind == Op::Kind::access && !op->meets && (op->is_shared || op->is_vector_member)) {
            mergeable_.push_back(&open);
        }
    }
    if (mergeable_.size() > 1) {
        merge_neighbours();
    }
    for (std::size_t i = 0; i < count_; ++i) {
        Request& request = open_[i].request;
        const std::size_t bytes = request.lanes != 0 ? request.size : 0;
        request.size = detail::instruction_size(request);
        for (std::size_t done = 0; done < bytes; done += request.size) {
            count(open_[i], sums, visit);
            each_lane(done + request.size < bytes ? request.lanes : 0,
                      [&](unsigned lane) { request.addresses[lane] += request.size; });
        }
    }
    forget();
    return lines_touched_;
}

void Requests::count(const Open& open, Sums& sums, Visit& visit) {
    const Request& request = open.request;
    LineSums& line = sums.lines[open.op->line];
    Traffic& traffic = traffic_of(sums.counts, request.space, open.role);
    traffic.requests += 1;
    traffic.lanes += count_lanes(request.lanes);
    traffic.bytes += count_lanes(request.lanes) * request.size;
    ++lines_touched_;
    if (request.space == Space::constant) {
        // At one address, it is the operand of another instruction.
        const unsigned addresses = distinct_addresses(request);
        line.work.constant_passes += addresses;
        line.work.accesses += addresses > 1 ? 1 : 0;
        traffic.conflicts += addresses - 1;
    } else if (request.space == Space::shared) {
        count_shared(request, open.role, line.work, traffic);
        // A copy is counted at its source, and wmma loads up to four matrices at once.
        const bool is_part = open.op->meets && open.role == Role::load;
        line.work.accesses += open.op->kind == Op::Kind::copy ? 0 : is_part ? 0.25 : 1;
    } else {
        line.work.accesses += 1;
        if (count_global(open, line, traffic, visit) == Reach::far && !is_store(open.role)) {
            open.op->load_reach = Reach::far;
        }
    }
}

Reach Requests::count_global(const Open& open, LineSums& line, Traffic& traffic, Visit& visit) {
    Addresses addresses;
    const unsigned lanes = sort_addresses(open.request, addresses);
    const bool is_combined = open.role != Role::float_atomic && addresses[0] == addresses[lanes - 1];
    Work& work = line.work;
    (is_atomic(open.role) ? work.atomic_requests : work.global_requests) += 1;
    work.atomic_lanes += is_atomic(open.role) ? lanes : 0;
    work.global_bytes += is_atomic(open.role) ? 0 : static_cast<double>(lanes * open.request.size);
    Reach reach = Reach::near;
    for (unsigned i = 0; i < lanes;) {
        Piece piece{addresses[i] / line_bytes};
        for (unsigned alike = 0; i < lanes && addresses[i] / line_bytes == piece.line; ++i) {
            const unsigned sector = addresses[i] % line_bytes / sector_bytes;
            alike = alike > 0 && addresses[i] == addresses[i - 1] ? alike + 1 : 1;
            piece.sectors |= 1U << sector;
            piece.bytes[sector] += alike == 1 ? open.request.size : 0;
            piece.turns[sector] = is_combined ? 1 : std::max(piece.turns[sector], alike);
        }
        traffic.sectors += count_lanes(piece.sectors);
        reach = count_line(open, piece, line, visit) ? Reach::far : reach;
        ++lines_touched_;
    }
    return reach;
}

// Whether it goes on to the L2 cache.
bool Requests::count_line(const Open& open, const Piece& piece, LineSums& line, Visit& visit) {
    const auto* last_byte = reinterpret_cast<const std::byte*>(((piece.line + 1) * line_bytes) - 1);
    const detail::Allocation* allocation = memory_.find(last_byte);
    if (allocation == nullptr ||
        static_cast<std::size_t>(allocation->offset_of(last_byte)) >= allocation->bytes + line_bytes) {
        return false;
    }
    const auto touch = [&](bool writes) {
        Stream& stream = caches_.stream(*allocation, writes);
        Use& use = line.use(stream.number);
        const Use before = use;
        const unsigned missed =
            caches_.touch(stream, visit, piece.line, piece.sectors, open.role == Role::load, use);
        use.bytes += std::accumulate(piece.bytes.begin(), piece.bytes.end(), 0.0);
        if (is_atomic(open.role)) {  // which are counted apart
            use.l2_sectors = before.l2_sectors;
            use.l2_lines = before.l2_lines;
        }
        return missed != 0;
    };
    if (is_atomic(open.role)) {
        count_turns(piece, line.work, visit);
        touch(false);
        return touch(true);
    }
    line.work.global_lines += 1;
    line.work.global_sectors += count_lanes(piece.sectors);
    for (const std::size_t bytes : piece.bytes) {
        line.work.l2_partial_sectors += is_store(open.role) && bytes > 0 && bytes < sector_bytes ? 1 : 0;
    }
    return touch(is_store(open.role));
}

void Requests::count_turns(const Piece& piece, Work& work, const Visit& visit) {
    const double turns = std::accumulate(piece.turns.begin(), piece.turns.end(), 0.0);
    work.atomic_sectors += count_lanes(piece.sectors);
    work.atomic_turns += turns;
    turns_ += turns;
    if (contention_.size() < most_contended_lines || contention_.count(piece.line) != 0) {
        Contention& line = contention_.try_emplace(piece.line, Contention{{}, visit.number}).first->second;
        line.has_many_blocks = line.has_many_blocks || line.first_visit != visit.number;
        std::transform(line.turns.begin(), line.turns.end(), piece.turns.begin(), line.turns.begin(),
                       std::plus<>());
    }
}

// A line that only one block of the sample updates is taken to be that block's own.
std::pair<double, double> Requests::busiest(double turns_of_grid) const {
    const bool is_alone = std::all_of(contention_.begin(), contention_.end(),
                                      [](const auto& entry) { return entry.second.first_visit == 1; });
    double on_sector = 0;
    double on_line = 0;
    for (const auto& [address, line] : contention_) {
        const double scale = line.has_many_blocks || is_alone ? turns_of_grid / turns_ : 1;
        on_sector = std::max(on_sector, scale * *std::max_element(line.turns.begin(), line.turns.end()));
        on_line = std::max(on_line, scale * std::accumulate(line.turns.begin(), line.turns.end(), 0.0));
    }
    return {on_sector, on_line};
}

}  // namespace sim::sampling
