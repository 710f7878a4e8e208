#include "engine/memory/allocate.hpp"

#include <algorithm>

#include "engine/memory/growth.hpp"
#include "host/machine.hpp"

namespace sim::detail {

Allocation* reserve_memory(Memory& memory, std::size_t most_bytes) {
    if (!memory.arena().open()) {
        run_out_of_memory(Arena::directory_bytes);
    }
    return memory.reserve(most_bytes);
}

bool commit_memory(Memory& memory, Allocation& allocation, Space space, std::size_t bytes, ElementType type) {
    const bool committed = memory.commit(allocation, space, bytes, type);
    if (!committed && space != Space::pinned) {
        run_out_of_memory(bytes);
    }
    return committed;
}

Allocation* allocate_memory(Memory& memory, Space space, std::size_t bytes, ElementType type) {
    if (takes_device_memory(space) && bytes > memory.device_bytes_free()) {
        return nullptr;
    }
    if (space == Space::pinned && !machine_has_room(bytes)) {
        return nullptr;
    }
    Allocation* allocation = reserve_memory(memory, bytes);
    if (allocation == nullptr) {
        return nullptr;
    }
    if (!commit_memory(memory, *allocation, space, bytes, type)) {
        allocation->freed = Trace();
        return nullptr;
    }
    if (space == Space::managed) {
        expect_to_write(allocation->base, bytes);
        std::fill_n(allocation->base, bytes, unwritten_byte);
    }
    return allocation;
}

}  // namespace sim::detail
