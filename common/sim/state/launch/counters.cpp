#include "state/launch/counters.hpp"

#include <algorithm>

namespace sim::detail {
namespace {

constexpr std::size_t sector_bytes = 32;
constexpr std::size_t bank_bytes = 4;
constexpr unsigned banks = 32;

// One instruction of a request: `size` bytes, `offset` bytes into what each lane asked for.
struct Instruction {
    const Request& request;
    std::size_t offset;
    std::size_t size;

    [[nodiscard]] std::uintptr_t address(unsigned lane) const { return request.addresses[lane] + offset; }
};

using Units = std::array<std::uintptr_t, limits::warp_size>;

// Puts the distinct values of address / unit at the front of `units`, and returns their number.
template <std::size_t Unit>
unsigned distinct_units(const Instruction& instruction, Lanes lanes, Units& units) {
    unsigned count = 0;
    bool ascending = true;
    each_lane(lanes, [&](unsigned lane) {
        const std::uintptr_t unit = instruction.address(lane) / Unit;
        if (count == 0 || unit != units[count - 1]) {
            ascending = ascending && (count == 0 || unit > units[count - 1]);
            units[count++] = unit;
        }
    });
    if (ascending) {
        return count;
    }
    std::sort(units.begin(), units.begin() + count);
    return static_cast<unsigned>(std::unique(units.begin(), units.begin() + count) - units.begin());
}

// A bank serves one word in each pass, to any number of lanes. An element of several words starts at a
// multiple of its size, so its first word stands for all of them.
unsigned passes(const Instruction& instruction, Lanes lanes) {
    Units words;
    std::uint32_t banks_used = 0;
    bool conflict = false;
    each_lane(lanes, [&](unsigned lane) {
        const std::uintptr_t word = instruction.address(lane) / bank_bytes;
        const unsigned bank = word % banks;
        conflict = conflict || ((banks_used & lane_bit(bank)) != 0 && words[bank] != word);
        banks_used |= lane_bit(bank);
        words[bank] = word;
    });
    if (!conflict) {
        return 1;
    }
    std::array<unsigned, banks> words_in_bank{};
    const unsigned count = distinct_units<bank_bytes>(instruction, lanes, words);
    for (unsigned i = 0; i < count; ++i) {
        ++words_in_bank[words[i] % banks];
    }
    return *std::max_element(words_in_bank.begin(), words_in_bank.end());
}

// Whether each lane asks for the same address as its partner, the lane whose number differs by `bit`.
bool goes_in_pairs(const Request& request, unsigned bit) {
    bool paired = true;
    each_lane(request.lanes, [&](unsigned lane) {
        paired = paired && ((request.lanes & lane_bit(lane ^ bit)) == 0 ||
                            request.addresses[lane] == request.addresses[lane ^ bit]);
    });
    return paired;
}

// Such a request has no conflicts. It also asks the lanes that take no part, which makes it quicker, and at
// worst wrongly false.
bool lies_in_one_row_of_banks(const Instruction& instruction) {
    std::uintptr_t differences = 0;
    for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
        differences |= instruction.address(lane) ^ instruction.address(0);
    }
    return differences < banks * bank_bytes;
}

// The banks deliver 128 bytes at once, so wide elements go half a warp or a quarter of a warp at a time. A
// load whose lanes go in pairs, one or two apart, takes twice as many lanes at a time, but ldmatrix does not.
unsigned lanes_at_a_time(const Instruction& instruction, bool may_pair) {
    auto group = static_cast<unsigned>(banks * bank_bytes / std::max(instruction.size, bank_bytes));
    if (may_pair && group < limits::warp_size &&
        (goes_in_pairs(instruction.request, 1) || goes_in_pairs(instruction.request, 2))) {
        group *= 2;
    }
    return group;
}

unsigned bank_conflicts(const Instruction& instruction, bool may_pair) {
    if (lies_in_one_row_of_banks(instruction)) {
        return 0;
    }
    const unsigned group = lanes_at_a_time(instruction, may_pair);
    const Lanes group_lanes = ~Lanes{0} >> (limits::warp_size - group);
    unsigned conflicts = 0;
    for (unsigned first = 0; first < limits::warp_size; first += group) {
        conflicts += passes(instruction, instruction.request.lanes & (group_lanes << first)) - 1;
    }
    return conflicts;
}

Traffic& traffic_of(Tally& tally) {
    Counts& counts = tally.counts;
    if (tally.request.space == Space::constant) {
        return counts.constant_loads;
    }
    const bool shared = tally.request.space == Space::shared;
    if (tally.action == Action::atomic) {
        return shared ? counts.shared_atomics : counts.global_atomics;
    }
    if (writes(tally.action)) {
        return shared ? counts.shared_stores : counts.global_stores;
    }
    return shared ? counts.shared_loads : counts.global_loads;
}

void count_request(Lanes lanes, std::size_t size, Traffic& traffic) {
    traffic.requests += 1;
    traffic.lanes += count_lanes(lanes);
    traffic.bytes += count_lanes(lanes) * size;
}

void count(const Instruction& instruction, bool may_pair, Traffic& traffic) {
    const Request& request = instruction.request;
    count_request(request.lanes, instruction.size, traffic);
    Units units;
    if (request.space == Space::shared) {
        traffic.conflicts += bank_conflicts(instruction, may_pair);
    } else if (request.space == Space::constant) {
        traffic.conflicts += distinct_units<1>(instruction, request.lanes, units) - 1;
    } else {
        traffic.sectors += distinct_units<sector_bytes>(instruction, request.lanes, units);
    }
}

// The most lanes of a copy that meet in one bank. They take a pass each, even for the same address.
unsigned copy_passes(const Request& request, Lanes group) {
    std::array<unsigned, banks> lanes_in_bank{};
    each_lane(request.lanes & group,
              [&](unsigned lane) { ++lanes_in_bank[request.addresses[lane] / bank_bytes % banks]; });
    return std::max(1U, *std::max_element(lanes_in_bank.begin(), lanes_in_bank.end()));
}

// Past the L1 cache each lane asks for a sector, unless two of a group fill both halves of one in shared
// memory from both halves of one in global memory.
unsigned sectors_past_l1(const Request& to, const Request& from, Lanes group) {
    unsigned halves = 0;
    each_lane(from.lanes & group, [&](unsigned lane) {
        bool shares = false;
        each_lane(from.lanes & group, [&](unsigned other) {
            shares = shares || ((from.addresses[lane] ^ from.addresses[other]) == to.size &&
                                (to.addresses[lane] ^ to.addresses[other]) == to.size);
        });
        halves += shares ? 1 : 2;
    });
    return (halves + 1) / 2;
}

// An asynchronous copy is a global load and a shared store, in groups of lanes that move 128 bytes. The L1
// cache has the same banks as shared memory, so a copy through it may conflict at either end.
void count_copies(const Request& to, const CopySources& sources, Counts& counts) {
    const Request& from = sources.request;
    count_request(to.lanes, to.size, counts.shared_stores);
    if (from.lanes != 0) {
        count_request(from.lanes, to.size, counts.global_loads);
    }
    const auto width = static_cast<unsigned>(banks * bank_bytes / to.size);
    for (unsigned first = 0; first < limits::warp_size; first += width) {
        const Lanes group = ~Lanes{0} >> (limits::warp_size - width) << first;
        if (sources.past_l1) {
            counts.global_loads.sectors += sectors_past_l1(to, from, group);
        } else {
            counts.shared_stores.conflicts += std::max(copy_passes(to, group), copy_passes(from, group)) - 1;
        }
    }
    if (Units units; !sources.past_l1) {
        counts.global_loads.sectors += distinct_units<sector_bytes>({from, 0, to.size}, from.lanes, units);
    }
}

}  // namespace

std::size_t instruction_size(const Request& request) {
    if (request.aligned) {
        return request.size;
    }
    std::uintptr_t bits = request.size | bank_bytes;
    each_lane(request.lanes, [&](unsigned lane) { bits |= request.addresses[lane]; });
    return bits & -bits;
}

BankPasses bank_passes(const Request& request, bool may_pair) {
    const Instruction instruction{request, 0, request.size};
    return {limits::warp_size / lanes_at_a_time(instruction, may_pair),
            bank_conflicts(instruction, may_pair)};
}

Tally& Counters::tally_of(Site& site) {
    tallies_.resize(std::max<std::size_t>(tallies_.size(), site.id + 1));
    std::unique_ptr<Tally>& tally = tallies_[site.id];
    if (tally == nullptr) {
        tally = std::make_unique<Tally>(Tally{site.pc, site.action, &site, nullptr, {}, {}});
    }
    return *tally;
}

void Counters::open(Tally& tally, std::size_t size, Space space, bool aligned) {
    if (tally.request.lanes == 0) {
        open_.push_back(&tally);
    } else {
        close(tally);
    }
    tally.request.size = size;
    tally.request.space = space;
    tally.request.aligned = aligned;
}

void Counters::note_counted(Tally& tally) {
    if (!tally.counted) {
        tally.counted = true;
        counted_.push_back(&tally);
    }
}

void Counters::add_product(Sites& sites, std::uintptr_t pc, unsigned multiply_adds) {
    Tally& tally = tally_at(sites, pc, Action::load);
    note_counted(tally);
    tally.counts.tensor.products += 1;
    tally.counts.tensor.multiply_adds += multiply_adds;
}

void Counters::close(Tally& tally) {
    note_counted(tally);
    if (tally.sources != nullptr) {
        count_copies(tally.request, *tally.sources, tally.counts);
        global_requests_ += tally.sources->request.lanes != 0 ? 1 : 0;
        tally.request.lanes = tally.sources->request.lanes = 0;
        return;
    }
    const std::size_t size = instruction_size(tally.request);
    const bool global = tally.request.space != Space::shared && tally.request.space != Space::constant;
    for (std::size_t offset = 0; offset < tally.request.size; offset += size) {
        global_requests_ += global ? 1 : 0;
        count({tally.request, offset, size}, !writes(tally.action) && !tally.moves_matrices,
              traffic_of(tally));
    }
    tally.request.lanes = 0;
}

void Counters::end_launch(Issued& launch) {
    end_step();
    for (Tally* tally : counted_) {
        if (tally->moves_matrices) {
            tally->counts.matrix_loads = tally->counts.shared_loads;
            tally->counts.matrix_stores = tally->counts.shared_stores;
        }
        launch.operation.counts += tally->counts;
        launch.counts_by_site.push_back({tally->site->id, tally->counts});
        tally->counts = {};
        tally->counted = false;
    }
    counted_.clear();
    launch.operation.matrix_products = launch.operation.counts.tensor.products;
}

}  // namespace sim::detail

namespace sim {

Traffic& Traffic::operator+=(const Traffic& other) {
    requests += other.requests;
    lanes += other.lanes;
    bytes += other.bytes;
    sectors += other.sectors;
    conflicts += other.conflicts;
    return *this;
}

Counts& Counts::operator+=(const Counts& other) {
    for (const auto traffic : {&Counts::global_loads, &Counts::global_stores, &Counts::global_atomics,
                               &Counts::shared_loads, &Counts::shared_stores, &Counts::shared_atomics,
                               &Counts::constant_loads, &Counts::matrix_loads, &Counts::matrix_stores}) {
        this->*traffic += other.*traffic;
    }
    tensor.products += other.tensor.products;
    tensor.multiply_adds += other.tensor.multiply_adds;
    return *this;
}

}  // namespace sim
