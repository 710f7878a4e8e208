// Allocations, and the ledger of them all.
#pragma once

#include <sim/detail/variables.hpp>

#include <cstdint>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/source.hpp"
#include "state/memory/arena.hpp"
#include "state/memory/limits.hpp"
#include "state/memory/shadow.hpp"

namespace sim::detail {

struct Allocation {
    Space space = Space::global;
    std::byte* base = nullptr;
    std::size_t bytes = 0;
    std::size_t usable_bytes = 0;  // equals `bytes` until it is freed: one comparison guards each access
    Shadow shadow;

    ElementType type;
    std::string name;
    Trace allocated;
    std::optional<Trace> freed;
    std::optional<Declaration> declaration;  // a variable, as opposed to the result of a call
    bool address_given = false;              // of a variable, by cudaGetSymbolAddress
    bool dynamic_shared = false;
    unsigned window = 0;      // of a __shared__ variable, once its shared-space address is taken
    bool registered = false;  // the program's own memory, pinned by cudaHostRegister
    bool pooled = false;      // from cudaMallocAsync, outside a graph
    std::size_t pitch = 0;    // from cudaMallocPitch or cudaMalloc3D
    std::size_t row_bytes = 0;

    [[nodiscard]] std::ptrdiff_t offset_of(const void* address) const {
        return static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(address) -
                                           reinterpret_cast<std::uintptr_t>(base));
    }
    [[nodiscard]] bool holds(const void* address, std::size_t size) const {
        const auto offset = static_cast<std::size_t>(offset_of(address));
        return offset < usable_bytes && size <= usable_bytes - offset;
    }
    [[nodiscard]] bool host_may_touch() const { return space == Space::managed || space == Space::pinned; }
};

constexpr bool takes_device_memory(Space space) {
    return space == Space::global || space == Space::managed;
}

// Fresh managed memory holds this byte. Code that the simulator does not watch may write there, so such
// memory counts as unwritten only while the byte is still in place.
constexpr std::byte unwritten_byte{0xcb};

class Memory {
public:
    explicit Memory(const limits::Card& card) : card_(card) {}

    // The allocation in or around which an address lies, or null.
    [[nodiscard]] Allocation* find(const void* address) const {
        if (arena_.contains(address)) {
            return arena_.owner_of(address);
        }
        return any_registered_ ? registered_in(address, 1) : nullptr;
    }

    // For an address that is far out of bounds: the allocation that was most likely meant, or null if the
    // address is the host's. An unsigned index that has gone below 0 lands 2^32 elements on, and an int that
    // has overflowed as many back.
    Allocation* likely_owner(const void* address, std::size_t element_size);

    Arena& arena() { return arena_; }

    // An address for an allocation whose size is not known yet, and the memory behind it once it is. They
    // fail if the open arena has no addresses left, or the machine no memory.
    Allocation* reserve(std::size_t most_bytes);
    bool commit(Allocation& allocation, Space space, std::size_t bytes, ElementType type);

    Allocation& register_host(void* address, std::size_t bytes);
    [[nodiscard]] Allocation* registered_in(const void* address,
                                            std::size_t bytes) const;  // any that overlaps
    void add_to_pool(Allocation& allocation);
    void release(Allocation& allocation, const Trace& where);

    // What calls have allocated and not freed, oldest first.
    std::vector<Allocation*> live();

    [[nodiscard]] std::size_t device_bytes_free() const {
        return card_.memory_bytes - std::min(device_bytes_, card_.memory_bytes);
    }
    [[nodiscard]] std::size_t pool_bytes_in_use() const { return pool_bytes_; }
    [[nodiscard]] std::size_t bytes_in_use() const { return bytes_; }  // of every kind

    bool keeps_shadows = true;
    std::size_t most_bytes_in_huge_pages = 0;  // of one allocation

private:
    const limits::Card& card_;
    Arena arena_;
    std::list<Allocation> allocations_;  // the freed ones too, for reports of use after free
    std::size_t bytes_ = 0;
    std::size_t device_bytes_ = 0;
    std::size_t pool_bytes_ = 0;

    bool any_registered_ = false;
    mutable std::recursive_mutex registered_mutex_;  // any thread may look up an address, in a call or not
    std::map<const std::byte*, Allocation*> registered_;  // by their ends
};

}  // namespace sim::detail
