#include "runtime/memory/allocation.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "engine/accesses/host_access.hpp"
#include "engine/memory/allocate.hpp"
#include "host/heap.hpp"
#include "host/machine.hpp"
#include "report/mistakes/argument_mistakes.hpp"
#include "report/mistakes/host_mistakes.hpp"
#include "report/mistakes/overflow_mistakes.hpp"
#include "report/words.hpp"
#include "runtime/calls/call.hpp"
#include "runtime/memory/pitch.hpp"
#include "runtime/streams/capture.hpp"
#include "runtime/streams/stream.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

cudaError_t free_memory(const char* function, void* pointer) {
    return call(function, [&] {
        if (pointer != nullptr) {
            forbid_unsafe_call("free the memory after the graph's last launch.");
            Allocation& allocation = allocation_to_free(pointer, function);
            wait_for_device();
            the_device().memory.release(allocation, CallScope::where());
        }
    });
}

void check_mapped(const void* address, const char* use) {
    const auto page = static_cast<std::uintptr_t>(getpagesize());
    void* start = reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) / page * page);
    if (msync(start, 1, MS_ASYNC) != 0 && errno == ENOMEM) {
        misuse(cudaErrorInvalidValue, "invalid call",
               text("it ", use, " at ", address, ", where there is no memory"),
               "was this pointer ever set? To copy a single variable, pass its address, with &.");
    }
}

void check_host_room(CopyEnd end, std::size_t bytes, const char* use) {
    std::size_t room = end.room;
    if (const auto block = heap_block_at(end.address)) {
        room = block->base + block->bytes - static_cast<const std::byte*>(end.address);
    }
    if (bytes > room) {
        misuse(cudaErrorInvalidValue, "copy too large",
               text(CallScope::function(), ' ', use, ' ', count_of(bytes, "byte"),
                    " where the host has only ", room),
               "is the host's buffer as large as the copy? If it is a pointer, pass the pointer, not its "
               "address.");
    }
}

void forbid_allocation_during_capture() {
    forbid_unsafe_call(
        "a graph replays fixed addresses. Allocate before cudaStreamBeginCapture, or with cudaMallocAsync.");
}

std::string why_no_room(Space space, std::size_t bytes) {
    if (const auto negative = static_cast<std::ptrdiff_t>(bytes); negative < 0) {
        return text("that is ", negative, " as a size_t. Where does the size become negative?");
    }
    if (space == Space::pinned) {
        return shortage(bytes);
    }
    return text("the simulated device has ", the_device().memory.device_bytes_free(), " bytes free");
}

// Each row starts at a multiple of 512 bytes.
std::size_t allocate_pitched(Receiver receiver, std::size_t width, std::size_t height, std::size_t depth) {
    constexpr std::size_t alignment = 512;
    forbid_allocation_during_capture();
    const std::size_t pitch = (std::min(width, SIZE_MAX - alignment) + alignment - 1) / alignment * alignment;
    std::size_t bytes = 0;
    const bool overflows =
        __builtin_mul_overflow(pitch, height, &bytes) || __builtin_mul_overflow(bytes, depth, &bytes);
    if (Allocation* allocation = allocate_for(receiver, Space::global, overflows ? SIZE_MAX : bytes)) {
        set_pitch(*allocation, pitch, width);
    }
    return pitch;
}

}  // namespace

Allocation* checked_range(const void* address, std::size_t bytes, const char* use) {
    const std::string does = text(CallScope::function(), ' ', use, ' ');
    if (address == nullptr) {
        misuse(cudaErrorInvalidValue, "invalid call", text("it ", use, " through a null pointer"),
               "was this pointer set by an allocation, and did that succeed?");
    }
    Allocation* allocation = the_device().memory.find(address);
    if (allocation == nullptr || allocation->holds(address, bytes)) {
        return allocation;
    }
    if (allocation->freed) {
        report_copied_owner(*allocation);
        misuse(cudaErrorInvalidValue, "use after free",
               text(does, allocation_name(*allocation), " after it was freed"),
               "free memory only after its last use.", {{allocation->freed->line(), "it is freed here"}});
    }
    const std::ptrdiff_t offset = allocation->offset_of(address);
    misuse(
        cudaErrorInvalidValue, "copy too large",
        text(does, count_of(bytes, "byte"), offset == 0 ? " of " : text(" from byte ", offset, " of "),
             allocation_name(*allocation),
             allocation->type.size > 1 ? text(", which has ", count_of(allocation->bytes, "byte")) : ""),
        "allocations and copies both count in bytes. Is each of them count * sizeof(element), with the same "
        "count?");
}

Allocation* checked_end(CopyEnd end, std::size_t bytes, const char* use) {
    Allocation* allocation = checked_range(end.address, bytes, use);
    if (allocation == nullptr) {
        check_mapped(end.address, use);
        check_host_room(end, bytes, use);
    } else if (!end.symbol) {
        check_not_a_symbol(end.address);
    }
    return allocation;
}

void check_not_a_symbol(const void* address) {
    const Allocation* variable = the_device().memory.find(address);
    if (variable != nullptr && variable->declaration && !variable->host_may_touch() &&
        !variable->address_given && variable->holds(address, 1)) {
        misuse(cudaErrorInvalidValue, "device variable on the host",
               text("the host uses the name of ", allocation_name(*variable), " as a device address"),
               "on the host that name is only a handle. Kernels use the variable directly; the host has "
               "cudaMemcpyToSymbol, and cudaGetSymbolAddress for its address.");
    }
}

bool still_allocated(const Allocation* allocation) {
    if (allocation == nullptr || !allocation->freed) {
        return true;
    }
    report_copied_owner(*allocation);
    complain("use after free", text("the graph uses ", allocation_name(*allocation), " after it was freed"),
             "a graph keeps the addresses that it was built with. Keep that memory until the last launch.",
             {{allocation->freed->line(), "it is freed here"}});
    note_fault(cudaErrorIllegalAddress);
    return false;
}

Allocation& allocation_to_free(void* pointer, const std::string& freeing_function) {
    const std::string is_given = text(CallScope::function(), " is given ");
    Allocation* allocation = the_device().memory.find(pointer);
    if (allocation == nullptr || allocation->declaration) {
        misuse(cudaErrorInvalidValue, "invalid free", is_given + "memory that no CUDA call has allocated",
               "memory from new or malloc goes back through delete or free. And pass the pointer itself, "
               "with no &.");
    }
    if (allocation->freed) {
        report_copied_owner(*allocation);
        misuse(cudaErrorInvalidValue, "double free",
               text(is_given, allocation_name(*allocation), ", already freed"),
               "each allocation is freed once. Do two pointers, or two copies of an object, hold it?",
               {{allocation->freed->line(), "it is first freed here"}});
    }
    if (allocation->base != pointer) {
        misuse(cudaErrorInvalidValue, "invalid free",
               text(is_given, "a pointer to ", element_name(*allocation, allocation->offset_of(pointer), 1)),
               "free the pointer that the allocation returned, not one that has been moved.");
    }
    if (freeing_function != freeing_call(*allocation)) {
        misuse(cudaErrorInvalidValue, "invalid free", text(is_given, allocation_name(*allocation)),
               text("this kind of memory goes back through ", freeing_call(*allocation), '.'));
    }
    return *allocation;
}

Allocation* allocate_for(Receiver receiver, Space space, std::size_t bytes) {
    void*& result = result_at(receiver.pointer);
    if (Allocation* holder = the_device().memory.find(static_cast<void*>(&result));
        holder != nullptr && !the_device().is_fast()) {
        host_access(the_device(), *holder, static_cast<void*>(&result), sizeof(void*), true);
    }
    result = nullptr;
    blame_overflow_for_size(bytes);
    if (bytes == 0 && space == Space::managed) {
        invalid_value("the size is 0",
                      "unlike cudaMalloc, this call is documented to refuse that. Skip it if there is "
                      "nothing to hold.");
    }
    if (bytes == 0) {
        return nullptr;
    }
    Allocation* allocation = allocate_memory(the_device().memory, space, bytes, receiver.type);
    if (allocation == nullptr) {
        notice(text(CallScope::function(), " of ", count_of(bytes, "byte"), " fails at ",
                    to_string(CallScope::where().line()), ": ", why_no_room(space, bytes)));
        fail(cudaErrorMemoryAllocation);
    }
    allocation->allocated = CallScope::where();
    result = allocation->base;
    return allocation;
}

cudaError_t allocate(const char* function, Space space, Receiver receiver, std::size_t bytes) {
    return call(function, [&] {
        forbid_allocation_during_capture();
        allocate_for(receiver, space, bytes);
    });
}

cudaError_t allocate_rows(Receiver receiver, std::size_t* pitch, std::size_t width, std::size_t height) {
    return call("cudaMallocPitch", [&] {
        std::size_t& result = result_at(pitch);
        result = allocate_pitched(receiver, width, height, 1);
    });
}

}  // namespace sim::detail

using namespace sim::detail;

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
    return cudaMalloc<void>(pointer, bytes);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
    return cudaMallocManaged<void>(pointer, bytes, flags);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
    return cudaMallocHost<void>(pointer, bytes);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
    return cudaHostAlloc<void>(pointer, bytes, flags);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
    return cudaMallocPitch<void>(pointer, pitch, width, height);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* box, cudaExtent extent) {
    return call(__func__, [&] {
        result_at(box) = {nullptr, 0, extent.width, extent.height};
        box->pitch = allocate_pitched(Receiver(&box->ptr), extent.width, extent.height, extent.depth);
    });
}

cudaError_t cudaFree(void* pointer) {
    return free_memory(__func__, pointer);
}

cudaError_t cudaFreeHost(void* pointer) {
    return free_memory(__func__, pointer);
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
    return call(__func__, [&] {
        result_at(free_bytes) = the_device().memory.device_bytes_free();
        result_at(total_bytes) = the_device().card.memory_bytes;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return call(__func__, [&] {
        const Allocation* allocation = the_device().memory.find(pointer);
        void* address = const_cast<void*>(pointer);
        if (allocation == nullptr || !allocation->holds(pointer, 1)) {
            result_at(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
        } else if (allocation->host_may_touch()) {
            const bool managed = allocation->space == Space::managed;
            result_at(attributes) = {managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, 0, address,
                                     address};
        } else {
            result_at(attributes) = {cudaMemoryTypeDevice, 0, address, nullptr};
        }
    });
}
