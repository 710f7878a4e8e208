#include "report/mistakes/access_mistakes.hpp"

#include <climits>
#include <cstdlib>

#include "host/heap.hpp"
#include "report/mistakes/argument_mistakes.hpp"
#include "report/mistakes/lambda_mistakes.hpp"
#include "report/mistakes/overflow_mistakes.hpp"
#include "report/mistakes/space_mistakes.hpp"
#include "report/words.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr std::uintptr_t null_page_bytes = 1U << 20;

// So far from the allocation that it may have come from another, across the gap between them.
bool is_wild(const Allocation& allocation, const void* address) {
    constexpr std::size_t megabyte = 1U << 20;
    return static_cast<std::size_t>(std::abs(allocation.offset_of(address))) >
           (2 * allocation.bytes) + megabyte;
}

std::string bounds_hint(const Thread& thread, const Access& access) {
    const Allocation& allocation = *access.allocation;
    if (allocation.offset_of(access.address) > static_cast<std::ptrdiff_t>(allocation.bytes) + INT_MAX) {
        return "threadIdx and blockIdx are unsigned, so 0 - 1 is not -1 but 4294967295. What does the first "
               "thread do when it looks for a neighbour?";
    }
    if (is_wild(allocation, access.address)) {
        return "the index is so far out that this may not even be the array that was meant. Print it: does "
               "it "
               "come from memory that holds something else, or from a product that is too large?";
    }
    if (allocation.dynamic_shared && allocation.offset_of(access.address) >= 0) {
        return "the third value in <<<blocks, threads, bytes>>> sizes dynamic shared memory, in bytes. Is it "
               "there, and is it count * sizeof(element)?";
    }
    if (allocation.offset_of(access.address) < 0) {
        return "the index is negative. What does the first thread do when it looks for a neighbour?";
    }
    if (allocation.pitch > 0) {
        return pitch_hint(allocation) + " Does each thread also check its row?";
    }
    if (allocation.type.size > 0 && allocation.bytes % allocation.type.size != 0) {
        return "an allocation's size is in bytes. Is it count * sizeof(element)?";
    }
    if (allocation.space == Space::shared) {
        return "a shared array belongs to one block. Is the index within the block, and is the array as "
               "large "
               "as the block?";
    }
    if (thread.launch->issued.operation.threads() == 1) {
        return "the last element of n is number n - 1, and cudaMalloc counts bytes, not elements. Which of "
               "the "
               "two is off?";
    }
    return "a grid often has more threads than there are elements. Does each thread check its index, and was "
           "the allocation's size given in bytes?";
}

Report outside_allocation(const Thread& thread, const Access& access, const std::string& who) {
    const Allocation& allocation = *access.allocation;
    const SourceLine where = line_of_running(access.site->pc);
    if (allocation.freed) {
        report_copied_owner(allocation);
        return {where,
                "use after free",
                text(who, element_name(access), " after it was freed"),
                "free memory only after the last kernel that uses it has been launched.",
                {{allocation.freed->line(), "it is freed here"}}};
    }
    return {where, "out of bounds", who + element_name(access), bounds_hint(thread, access)};
}

Report outside_device_memory(const Thread& thread, const Access& access, const std::string& who) {
    const SourceLine where = line_of_running(access.site->pc);
    const auto address = reinterpret_cast<std::uintptr_t>(access.address);
    const Note launch{thread.launch->issued.where.line(), "the kernel is launched here"};
    if (const auto report = wrong_space(thread, access.address, who, access.site->pc)) {
        return *report;
    }
    if (address < null_page_bytes) {
        return {where,
                "null pointer in a kernel",
                who + "through a null pointer",
                "was this pointer set by cudaMalloc before the launch, and did that call succeed?",
                {launch}};
    }
    for (const Thread& other : thread.block->threads) {
        if (other.stack_top - address < stack_bytes) {
            return {where, "out of bounds", text(who, "a local variable of ", thread_name(other)),
                    "a local variable belongs to one thread. Threads share data through __shared__ memory."};
        }
    }
    std::string memory = "memory that belongs to the host";
    if (const auto block = heap_block_at(access.address); block && block->allocated.line().line > 0) {
        memory = text("host memory: the ", count_of(block->bytes, "byte"), " allocated at ",
                      to_string(block->allocated.line()));
    } else if (region_of(access.address) != Region::elsewhere) {
        memory = "a global variable of the host";
    }
    Report report{
        where,
        "host pointer in a kernel",
        who + memory,
        "a kernel cannot reach the host's memory. Give it memory from cudaMalloc, and move the data with "
        "cudaMemcpy.",
        {launch}};
    blame_capture(report, who, Trace::here());
    return report;
}

std::string unwritten_hint(const Allocation& allocation) {
    if (allocation.space == Space::shared) {
        return "shared memory starts with whatever an earlier block left there. Which thread should write "
               "this element first?";
    }
    if (allocation.pitch > 0) {
        return pitch_hint(allocation) + " Has anything filled the rows?";
    }
    return "fresh device memory is not cleared. Copy the data there, or set it with cudaMemset, before the "
           "kernel reads it; both count in bytes.";
}

}  // namespace

void report_stray_access(const Thread& thread, const Access& access) {
    if (blame_overflow_for_access(thread, access)) {
        return;
    }
    const std::string who = text(thread_name(thread), ' ', verb(access.site->action), ' ');
    Report report = access.allocation != nullptr ? outside_allocation(thread, access, who)
                                                 : outside_device_memory(thread, access, who);
    report.notes.insert(report.notes.begin(),
                        {Trace(access.site->pc).caller_line(), "that function is called here"});
    error(report);
}

void report_index_out_of_bounds(const Thread* thread, long long index, const std::string& array_type,
                                std::uintptr_t pc) {
    if (blame_overflow_for_index(thread, index, line_of_running(pc))) {
        return;
    }
    error({line_of_running(pc), "out of bounds",
           text(thread != nullptr ? thread_name(*thread) : "the host", " uses index ", index,
                " in an array declared as ", array_type),
           "an array of n elements has the indices 0 to n - 1. What are the smallest and the largest index "
           "that this line can reach?"});
}

void report_local_overrun(const Thread& thread, const LocalArray* array, std::ptrdiff_t offset, Action action,
                          std::uintptr_t pc) {
    std::string place = "outside one of its local variables";
    if (array != nullptr) {
        Allocation local;
        local.name = text("its local array ", array->name);
        local.bytes = array->bytes;
        local.type = array->type;
        place = element_name(local, offset, 1);
    }
    error({line_of_running(pc), "out of bounds", text(thread_name(thread), ' ', verb(action), ' ', place),
           "this pointer leads to a local variable of the thread. How many elements has that?"});
}

void report_misaligned(const Thread& thread, const void* address, std::size_t alignment,
                       const std::string& what, std::uintptr_t pc) {
    const Allocation* allocation = thread.device->memory.find(address);
    const std::string place = allocation != nullptr ? text("byte ", allocation->offset_of(address), " of ",
                                                           allocation_name(*allocation))
                                                    : text("address ", address);
    error(
        {line_of_running(pc), "misaligned access",
         text(thread_name(thread), " uses ", what, " at ", place, ", which is not a multiple of ", alignment),
         "a GPU moves 2, 4, 8 or 16 bytes only from an address that is a multiple of that size. Was this "
         "pointer moved before it was cast?"});
}

void report_write_to_constant(const Thread& thread, const Access& access) {
    error({line_of_running(access.site->pc), "write to constant memory",
           text(thread_name(thread), " writes ", element_name(access)),
           "kernels can only read __constant__ variables. The host sets them, with cudaMemcpyToSymbol."});
}

void report_atomic_on_local(const Thread& thread, std::uintptr_t pc) {
    error({line_of_running(pc), "invalid atomic",
           thread_name(thread) + " applies an atomic to a local variable",
           "each thread has its own copy of a local variable. Atomics work on global and shared memory."});
}

void report_held_read(const Launch& launch, std::optional<Access>& held) {
    if (!held) {
        return;
    }
    const Access access = *std::exchange(held, std::nullopt);
    error({line_of(*access.site), "unwritten memory",
           text(thread_name(launch.issued.operation, access.block, access.thread), ' ',
                verb(access.site->action), ' ', element_name(access), ", which nothing has written"),
           unwritten_hint(*access.allocation)});
}

}  // namespace sim::detail
