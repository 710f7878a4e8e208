#include "state/memory/memory.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace sim::detail {

Allocation* Memory::reserve(std::size_t most_bytes) {
    Allocation& allocation = allocations_.emplace_back();
    return arena_.place(allocation, most_bytes) ? &allocation : nullptr;
}

bool Memory::commit(Allocation& allocation, Space space, std::size_t bytes, ElementType type) {
    if (bytes > 0 && !arena_.map(allocation, bytes)) {
        return false;
    }
    // Without shadow memory, the first touch of each small page is much of a simple kernel's time.
    if (constexpr std::size_t large = std::size_t{8} << 20;
        bytes >= large && bytes <= most_bytes_in_huge_pages) {
        madvise(allocation.base, bytes, MADV_HUGEPAGE);
    }
    allocation.space = space;
    allocation.bytes = bytes;
    allocation.usable_bytes = bytes;
    allocation.type = type;
    allocation.shadow = Shadow(keeps_shadows ? bytes : 0);
    bytes_ += bytes;
    device_bytes_ += takes_device_memory(space) ? bytes : 0;
    return true;
}

Allocation& Memory::register_host(void* address, std::size_t bytes) {
    Allocation& allocation = allocations_.emplace_back();
    allocation.space = Space::pinned;
    allocation.registered = true;
    allocation.base = static_cast<std::byte*>(address);
    allocation.bytes = bytes;
    allocation.usable_bytes = bytes;
    allocation.shadow = Shadow(keeps_shadows ? bytes : 0);
    const std::lock_guard lock(registered_mutex_);
    registered_[allocation.base + bytes] = &allocation;
    bytes_ += bytes;
    any_registered_ = true;
    return allocation;
}

Allocation* Memory::likely_owner(const void* address, std::size_t element_size) {
    if (!arena_.contains(address)) {
        return find(address);
    }
    Allocation* nearest = nullptr;
    std::ptrdiff_t least_gap = PTRDIFF_MAX;
    for (Allocation& allocation : allocations_) {
        const std::ptrdiff_t offset = allocation.offset_of(address);
        const auto wrapped = offset - static_cast<std::ptrdiff_t>(element_size << 32);
        if (allocation.holds(static_cast<const std::byte*>(address) + (element_size << 32), 1) &&
            allocation.bytes > element_size << 31) {
            return &allocation;
        }
        const std::ptrdiff_t beyond = offset - static_cast<std::ptrdiff_t>(allocation.bytes);
        const std::ptrdiff_t gap =
            std::min(std::max({-offset, beyond, std::ptrdiff_t{0}}), std::abs(wrapped));
        if (gap <= least_gap) {
            nearest = &allocation;
            least_gap = gap;
        }
    }
    return nearest;
}

Allocation* Memory::registered_in(const void* address, std::size_t bytes) const {
    const std::lock_guard lock(registered_mutex_);
    const auto* first = static_cast<const std::byte*>(address);
    const auto next = registered_.upper_bound(first);
    return next != registered_.end() && next->second->base < first + bytes ? next->second : nullptr;
}

void Memory::add_to_pool(Allocation& allocation) {
    allocation.pooled = true;
    pool_bytes_ += allocation.bytes;
}

void Memory::release(Allocation& allocation, const Trace& where) {
    if (allocation.registered) {
        const std::lock_guard lock(registered_mutex_);
        registered_.erase(allocation.base + allocation.bytes);
        any_registered_ = !registered_.empty();
    } else {
        arena_.unmap(allocation);
    }
    bytes_ -= allocation.bytes;
    pool_bytes_ -= allocation.pooled ? allocation.bytes : 0;
    device_bytes_ -= takes_device_memory(allocation.space) ? allocation.bytes : 0;
    allocation.usable_bytes = 0;
    allocation.shadow = Shadow();
    allocation.freed = where;
}

std::vector<Allocation*> Memory::live() {
    std::vector<Allocation*> found;
    for (Allocation& allocation : allocations_) {
        if (allocation.usable_bytes > 0 && !allocation.declaration) {
            found.push_back(&allocation);
        }
    }
    return found;
}

}  // namespace sim::detail
