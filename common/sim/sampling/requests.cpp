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

constexpr std::size_t most_queues = 1 << 17;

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

unsigned most_lanes_in_a_bank(const Request& request) {
    std::array<unsigned, 32> lanes{};
    each_lane(request.lanes, [&](unsigned lane) { ++lanes[request.addresses[lane] / 4 % lanes.size()]; });
    return *std::max_element(lanes.begin(), lanes.end());
}

void count_shared(const Request& request, Role role, const Op& op, Work& work, Traffic& traffic) {
    const auto [least, conflicts] = detail::bank_passes(request, role == Role::load);
    work.shared_requests += 1;
    traffic.conflicts += conflicts;
    if (role == Role::float_atomic) {
        work.shared_float_atomic_passes += most_lanes_in_a_bank(request);
    } else if (role == Role::swap || (role == Role::integer_atomic && !op.is_uniform && !op.adds_one)) {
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

// Through a pointer into a thread's own array: see count_local_accesses(), which takes those by its name.
void count_local(Request request, Role role, const Op& op, const detail::Warp& warp, Work& work) {
    each_lane(request.lanes, [&](unsigned lane) {
        request.addresses[lane] = warp.threads[lane].stack_top - request.addresses[lane];
    });
    if (request.addresses[detail::first_lane(request.lanes)] >= detail::stack_bytes) {
        return;
    }
    const unsigned lines = distinct_addresses(request);
    op.is_shared = true;  // in that it is apart from global memory
    work.accesses += 1;
    (is_store(role) ? work.local_stores : work.local_loads) += lines;
    (is_store(role) ? op.store_reach : op.load_reach) = Reach::near;
    if (is_store(role)) {
        each_lane(request.lanes,
                  [&](unsigned lane) { request.addresses[lane] += lane / 8 * detail::stack_bytes; });
        work.l2_write_lines += lines;
        work.l2_write_sectors += distinct_addresses(request);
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

std::size_t Requests::close(Sums& sums, Visit& visit, const detail::Thread& first, bool has_local_memory) {
    mergeable_.clear();
    lines_touched_ = 0;
    std::array<int, 2> stores{};
    for (std::size_t i = 0; i < count_; ++i) {
        Open& open = open_[i];
        const Op* op = open.op = cached_op_at(open.pc);
        const detail::Allocation* allocation = memory_.find(reinterpret_cast<void*>(open.address()));
        if (op == nullptr || allocation == nullptr) {
            if (op != nullptr && op->kind == Op::Kind::access && has_local_memory) {
                count_local(open.request, open.role, *op, *first.warp, sums.lines[op->line].work);
            }
            open.request.lanes = 0;
            continue;
        }
        open.request.space = allocation->space;
        op->is_shared = allocation->space == Space::shared;
        (is_store(open.role) ? op->store_reach : op->load_reach) = Reach::near;
        if ((open.role == Role::load || open.role == Role::store) && open.request.aligned &&
            op->kind == Op::Kind::access && !op->meets) {
            mergeable_.push_back(&open);
        }
        int& stores_so_far = stores[op->is_shared ? 1 : 0];
        open.stores_before = is_store(open.role) || op->function->has_restrict ? 0 : stores_so_far;
        stores_so_far += is_store(open.role) ? 1 : 0;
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
        const unsigned addresses = distinct_addresses(request);
        const bool is_operand = open.op->is_fixed;  // of another instruction
        line.work.constant_passes += is_operand ? 0 : addresses;
        line.work.accesses += is_operand ? 0 : 1;
        open.op->load_reach = is_operand ? Reach::none : Reach::near;
        traffic.conflicts += addresses - 1;
    } else if (request.space == Space::shared) {
        count_shared(request, open.role, *open.op, line.work, traffic);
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
    const bool is_combined = open.role == Role::integer_atomic && open.op->is_uniform;
    has_tickets_ = has_tickets_ || (is_combined && open.op->is_answered);
    Work& work = line.work;
    (is_atomic(open.role) ? work.atomic_requests : work.global_requests) += 1;
    work.atomic_lanes += is_atomic(open.role) ? lanes : 0;
    work.global_bytes += is_atomic(open.role) ? 0 : static_cast<double>(lanes * open.request.size);
    Reach reach = Reach::near;
    unsigned lines = 0;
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
        ++lines;
    }
    if (!is_atomic(open.role)) {
        const auto [least, conflicts] = detail::bank_passes(open.request, !is_store(open.role));
        work.global_passes += std::max(least + conflicts, (lines + 3) / 4);
    }
    lines_touched_ += lines;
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
        count_turns(piece, open.role, line.work, visit);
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

void Requests::count_turns(const Piece& piece, Role role, Work& work, const Visit& visit) {
    constexpr std::size_t lines_in_a_queue = queue_bytes / line_bytes;
    const double turns = std::accumulate(piece.turns.begin(), piece.turns.end(), 0.0);
    work.atomic_sectors += count_lanes(piece.sectors);
    work.atomic_turns += turns;
    work.float_atomic_turns += role == Role::float_atomic ? turns : 0;
    turns_ += turns;
    const std::uintptr_t number = piece.line / lines_in_a_queue;
    if (contention_.size() < most_queues || contention_.count(number) != 0) {
        Contention& queue = contention_.try_emplace(number, Contention{{}, visit.number}).first->second;
        queue.has_many_blocks = queue.has_many_blocks || queue.first_visit != visit.number;
        double* first = &queue.turns[piece.line % lines_in_a_queue * piece.turns.size()];
        std::transform(piece.turns.begin(), piece.turns.end(), first, first, std::plus<>());
    }
}

// What only one block of the sample updates is taken to be that block's own.
std::pair<double, double> Requests::busiest(double turns_of_grid) const {
    const bool is_alone = std::all_of(contention_.begin(), contention_.end(),
                                      [](const auto& entry) { return entry.second.first_visit == 1; });
    double on_sector = 0;
    double on_queue = 0;
    for (const auto& [number, queue] : contention_) {
        const double scale = queue.has_many_blocks || is_alone ? turns_of_grid / turns_ : 1;
        on_sector = std::max(on_sector, scale * *std::max_element(queue.turns.begin(), queue.turns.end()));
        on_queue = std::max(on_queue, scale * std::accumulate(queue.turns.begin(), queue.turns.end(), 0.0));
    }
    return {on_sector, on_queue};
}

}  // namespace sim::sampling
