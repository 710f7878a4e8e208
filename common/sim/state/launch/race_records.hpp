// What a launch remembers of its accesses, to tell races from flags and locks.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "state/launch/sites.hpp"
#include "state/memory/memory.hpp"

namespace sim::detail {

// A load, store or atomic by one thread of the running launch.
struct Access {
    std::uint64_t block = 0;
    unsigned thread = 0;
    const Site* site = nullptr;
    const Allocation* allocation = nullptr;
    const std::byte* address = nullptr;
    std::size_t size = 0;
};

struct Race {
    Access access;
    Stamp earlier;
};

// A race whose nature the thread's next move will show: a load may be the first half of an update, and a
// store may turn out to write the value that is there already.
struct Suspicion {
    Race race;
    std::array<std::byte, 16> value_before;
};

// A read that its cell had no room for: see readers.hpp.
struct DisplacedRead {
    Allocation* allocation;
    std::size_t offset;
    std::size_t size;
    Stamp stamp;
};

// The first of them since the last barrier. It never grows, so that adding one needs no call.
class DisplacedReads {
public:
    SIM_INLINE void add(Allocation& allocation, std::size_t offset, std::size_t size, Stamp stamp) {
        if (count_ < most) {
            reads_[count_++] = {&allocation, offset, size, stamp};
        }
    }
    void clear() { count_ = 0; }
    [[nodiscard]] const DisplacedRead* begin() const { return reads_.get(); }
    [[nodiscard]] const DisplacedRead* end() const { return reads_.get() + count_; }

private:
    static constexpr std::size_t most = std::size_t{1} << 16;

    // Not a vector, which would touch all of its pages at the start of every program.
    std::unique_ptr<DisplacedRead[], void (*)(void*)> reads_{
        static_cast<DisplacedRead*>(::operator new(most * sizeof(DisplacedRead))), ::operator delete };
    std::size_t count_ = 0;
};

// A recent read of a place that another thread might change. Repeats show that the thread is waiting.
struct Poll {
    const void* address = nullptr;
    std::uint64_t value = 0;
    SiteId site = no_site;
    unsigned repeats = 0;
    unsigned branches = 0;  // the thread's counts at that time
    unsigned stores = 0;
};

// What is known of the launch's volatile accesses: see flags.hpp.
struct Flags {
    struct Word {
        Stamp first_store;
        std::optional<std::uint64_t> old_value;  // before that store; none if it was unwritten
        bool fenced = false;                     // whether a fence came before it
        SiteId reader = no_site;                 // the first that met a write: it answers for all
    };
    struct Reader {
        const void* address = nullptr;
        bool scattered = false;  // it reads other addresses too
        unsigned chances = 0;    // for a trial
        bool saw_old_value = false;
        bool met_data = false;  // a write that was neither an atomic nor after a fence
        std::optional<Race> race;
        std::set<std::pair<std::uint64_t, std::uintptr_t>> branches;  // the first values, and where each led
        std::set<std::uint64_t> read_again_after;
    };
    struct Trial {
        std::uint64_t block;
        unsigned thread;
        Poll read;
    };

    std::unordered_map<const void*, Word> words;
    std::map<SiteId, Reader> readers;
    std::set<std::pair<const void*, std::uint64_t>> awaited;  // an address, and a block that waited for it
    std::vector<Trial> trials;
};

// What is known of its plain loads from places that atomics change: see peeks.hpp.
struct Peeks {
    std::map<SiteId, Race> races;               // harmless if the load turns out to be a peek
    std::map<SiteId, std::uint64_t> exchanged;  // what the atomicExch after the load writes
    std::map<SiteId, Poll> swapped;             // what the atomicCAS after it has last replaced

    // An atomic may leave its word as it was, like an atomicCAS that fails. Then no load can tell.
    struct Change {
        Stamp last;
        bool contested = false;  // some of the word's changes were not ordered among themselves
    };
    std::unordered_map<std::uintptr_t, Change> changes;  // by word
    bool changes_lost = false;                           // there were too many to keep
    std::map<std::pair<std::uintptr_t, SiteId>, Race>
        if_changed;  // by word and load: races once that happens
};

}  // namespace sim::detail
