#include "engine/memory/variables.hpp"

#include <algorithm>
#include <cstring>

#include "engine/memory/allocate.hpp"
#include "report/report.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

[[noreturn]] void no_room_for(const char* name) {
    give_up(text("it has no room for the variable ", name));
}

Allocation& new_shared(Device& device, const Declaration& declaration, std::size_t bytes, ElementType type) {
    Allocation* allocation = allocate_memory(device.memory, Space::shared, bytes, type);
    if (allocation == nullptr) {
        no_room_for(declaration.name);
    }
    allocation->name = declaration.name;
    allocation->declaration = declaration;
    device.variables.shared.push_back(allocation);
    return *allocation;
}

Allocation& dynamic_shared(Device& device) {
    Allocation*& allocation = device.variables.dynamic_shared;
    if (allocation == nullptr) {
        allocation = &new_shared(device, {"", "", 0}, device.card.shared_bytes_on_request(), {});
        allocation->dynamic_shared = true;
    }
    return *allocation;
}

Allocation& reserve_symbol(const char* name, std::size_t most_bytes) {
    Allocation* allocation = reserve_memory(the_device().memory, most_bytes);
    if (allocation == nullptr) {
        no_room_for(name);
    }
    return *allocation;
}

void initialise(Allocation& allocation, const void* value) {
    if (value != nullptr) {
        std::memcpy(allocation.base, value, allocation.bytes);
    }
    allocation.shadow.each_cell(0, the_device().is_fast() ? 0 : allocation.bytes,
                                [](Cell& cell, std::size_t) { cell = {Stamp(long_ago, 0, no_site), {}}; });
}

}  // namespace

void* allocate_shared(const Declaration& declaration, std::size_t bytes, ElementType type) {
    const auto lock = lock_simulator();
    return new_shared(the_device(), declaration, bytes, type).base;
}

void* dynamic_shared_memory() {
    const auto lock = lock_simulator();
    return dynamic_shared(the_device()).base;
}

void size_dynamic_shared_memory(Device& device, std::size_t bytes) {
    Allocation& allocation = dynamic_shared(device);
    if (bytes != allocation.bytes) {
        allocation.bytes = bytes;
        allocation.usable_bytes = bytes;
        allocation.shadow = Shadow(bytes);
    }
}

std::size_t static_shared_bytes_written_since(const Variables& variables, Time time) {
    std::size_t bytes = 0;
    for (Allocation* allocation : variables.shared) {
        if (allocation->dynamic_shared) {
            continue;
        }
        bool written = false;
        allocation->shadow.each_cell(0, allocation->bytes, [&](const Cell& cell, std::size_t) {
            written = written || cell.written_since(time);
        });
        bytes += written ? allocation->bytes : 0;
    }
    return bytes;
}

std::size_t save_shared_memory(const Variables& variables, std::vector<SavedShared>& saved) {
    std::size_t bytes = 0;
    saved.clear();
    for (Allocation* allocation : variables.shared) {
        saved.push_back({allocation,
                         {allocation->base, allocation->base + allocation->bytes},
                         std::exchange(allocation->shadow, Shadow(allocation->bytes))});
        bytes += allocation->bytes;
    }
    return bytes;
}

void restore_shared_memory(const Variables& variables, std::vector<SavedShared>& saved) {
    const std::vector<Allocation*>& shared = variables.shared;
    for (SavedShared& variable : saved) {
        std::copy(variable.data.begin(), variable.data.end(), variable.allocation->base);
        variable.allocation->shadow = std::move(variable.shadow);
    }
    // Variables that first came into being while the block waited hold nothing of its own.
    for (std::size_t i = saved.size(); i < shared.size(); ++i) {
        shared[i]->shadow = Shadow(shared[i]->bytes);
    }
}

void* declare_symbol(const char* linkage_name) {
    const auto lock = lock_simulator();
    Allocation*& allocation = the_device().variables.by_linkage_name[linkage_name];
    if (allocation == nullptr) {
        allocation = &reserve_symbol(linkage_name, limits::memory_bytes);
        allocation->name = linkage_name;
        allocation->declaration = {linkage_name, "", 0};
    }
    return allocation->base;
}

void* define_symbol(Space space, const Declaration& declaration, const char* linkage_name, std::size_t bytes,
                    ElementType type, const void* initial_value) {
    const auto lock = lock_simulator();
    auto& variables = the_device().variables;
    Allocation* unlinked = nullptr;
    Allocation*& linked = linkage_name != nullptr ? variables.by_linkage_name[linkage_name] : unlinked;
    // A second definition, from a header that two files include, is a variable of its own, as under nvcc.
    Allocation& allocation =
        linked != nullptr && linked->bytes == 0 ? *linked : reserve_symbol(declaration.name, bytes);
    if (bytes > limits::memory_bytes || !commit_memory(the_device().memory, allocation, space, bytes, type)) {
        no_room_for(declaration.name);
    }
    linked = linked != nullptr ? linked : &allocation;
    allocation.name = declaration.name;
    allocation.declaration = declaration;
    initialise(allocation, initial_value);
    variables.initial_values.emplace_back(&allocation, initial_value);
    return allocation.base;
}

void reset_device_variables(const Variables& variables) {
    for (const auto& [allocation, value] : variables.initial_values) {
        std::memset(allocation->base, 0, allocation->bytes);
        initialise(*allocation, value);
    }
}

}  // namespace sim::detail
