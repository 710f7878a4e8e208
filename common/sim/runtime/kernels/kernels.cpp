#include "runtime/kernels/kernels.hpp"

#include <cuda_runtime_api.h>

#include <unwind.h>

#include <algorithm>
#include <cstring>

#include "engine/memory/variables.hpp"
#include "engine/scheduler/grid.hpp"
#include "report/words.hpp"
#include "runtime/calls/call.hpp"
#include "runtime/kernels/occupancy.hpp"
#include "runtime/kernels/resources.hpp"
#include "runtime/memory/allocation.hpp"
#include "runtime/memory/pitch.hpp"
#include "runtime/streams/capture.hpp"
#include "runtime/streams/event.hpp"
#include "state/device.hpp"

namespace sim::detail {

namespace {

// Why a kernel's host function is being called: for a <<<>>>, or by the runtime, to get at the kernel.
struct Purpose {
    LaunchShape shape;
    cudaStream_t stream = nullptr;
    Trace where;
    BoundKernel* wanted = nullptr;
};

// A stack, since the arguments of a launch may launch kernels themselves. Never destroyed, like lasting().
std::vector<Purpose>& purposes() {
    thread_local auto* const stack = new std::vector<Purpose>();
    return *stack;
}

std::vector<void*> argument_addresses(BoundKernel& bound) {
    std::vector<void*> addresses;
    std::size_t offset = 1;
    for (const ArgumentShape* shape = bound.shapes; shape->alignment != 0; ++shape) {
        offset = (offset + shape->alignment - 1) / shape->alignment * shape->alignment;
        addresses.push_back(reinterpret_cast<std::byte*>(bound.plan.arguments.data()) + offset);
        offset += std::max<std::size_t>(shape->size, 1);
    }
    return addresses;
}

BoundKernel with_arguments(BoundKernel bound, void** arguments) {
    const std::vector<void*> addresses = argument_addresses(bound);
    for (std::size_t i = 0; arguments != nullptr && i < addresses.size(); ++i) {
        if (bound.shapes[i].size > 0) {
            std::memcpy(addresses[i], arguments[i], bound.shapes[i].size);
        }
    }
    return bound;
}

BoundKernel bind(const void* address, void** arguments) {
    const auto& [invokers, examples] = the_device().invokers;
    if (const auto found = examples.find(address); found != examples.end()) {
        return with_arguments(found->second, arguments);
    }
    BoundKernel bound;
    if (const auto found = invokers.find(address); found != invokers.end()) {
        const std::size_t depth = purposes().size();
        purposes().push_back({{}, nullptr, {}, &bound});
        found->second(address, arguments);
        purposes().resize(depth);
    }
    if (bound.kernel == nullptr) {
        misuse(cudaErrorInvalidDeviceFunction, "invalid call", "it is given something that is not a kernel",
               "pass a __global__ function by its name, or cast the name itself to void*.");
    }
    return bound;
}

std::string shape_text(dim3 shape) {
    if (shape.z != 1) {
        return text(shape.x, " x ", shape.y, " x ", shape.z);
    }
    return shape.y != 1 ? text(shape.x, " x ", shape.y) : text(shape.x);
}

void check_shape(const Kernel& kernel, const LaunchShape& shape) {
    const auto refuse = [&](const std::string& what, const std::string& hint) {
        misuse(cudaErrorInvalidValue, "invalid launch", text(kernel.name, " is launched with ", what), hint);
    };
    const dim3 grid = shape.grid;
    const dim3 block = shape.block;
    if (grid.x == 0 || grid.y == 0 || grid.z == 0) {
        refuse(shape_text(grid) + " blocks",
               "a launch needs at least one block. Does a division round down, or is there nothing to do?");
    }
    if (block.x == 0 || block.y == 0 || block.z == 0) {
        refuse(shape_text(block) + " threads in a block", "a block needs at least one thread.");
    }
    if (static_cast<double>(block.x) * block.y * block.z > thread_limit(kernel)) {
        refuse(text(shape_text(block), " threads in a block, but ",
                    kernel.max_threads > 0 ? "its __launch_bounds__ allow " : "the most is ",
                    thread_limit(kernel)),
               kernel.max_threads > 0
                   ? "launch smaller blocks, or raise the bounds."
                   : "the order is <<<blocks, threads>>>. For more threads, launch more blocks.");
    }
    if (block.z > limits::block_depth) {
        refuse(
            text("blocks of ", shape_text(block), " threads, but z may be ", limits::block_depth, " at most"),
            "give the long side of the block to x.");
    }
    if (grid.x > limits::grid_width || grid.y > limits::grid_height || grid.z > limits::grid_height) {
        refuse(text(shape_text(grid), " blocks, but x may be ", limits::grid_width, " at most, and y and z ",
                    limits::grid_height),
               "launch fewer blocks, and let each take several pieces in a loop. Was the count negative?");
    }
    if (kernel.static_shared_bytes > limits::shared_bytes ||
        shape.shared_bytes > dynamic_shared_limit(kernel)) {
        refuse(text(count_of(kernel.static_shared_bytes + shape.shared_bytes, "byte"),
                    " of shared memory for each block, more than it may have"),
               text("a block has ", limits::shared_bytes,
                    " bytes. More must be dynamic, and be asked for with "
                    "cudaFuncSetAttribute."));
    }
}

void check_registers(const Kernel& kernel, const Operation& launch) {
    const int most = largest_block(kernel);
    if (launch.resources && launch.block.count() > static_cast<std::uint64_t>(most)) {
        misuse(cudaErrorLaunchOutOfResources, "invalid launch",
               text(kernel.name, " is launched with ", launch.block.count(),
                    " threads in a block, but each needs ", launch.resources->registers,
                    " registers, and a multiprocessor has too few for more than ", most),
               text("launch smaller blocks. Or give the kernel __launch_bounds__(", launch.block.count(),
                    "), so that nvcc makes do with fewer registers."));
    }
}

// A __shared__ variable of a __device__ function counts towards the block's limit too. Which of them a kernel
// uses is known only once it has run.
void check_shared_memory_used(const BoundKernel& bound, const Issued& issued) {
    const std::size_t dynamic = bound.plan.dynamic_shared_bytes;
    if (dynamic == 0) {
        return;
    }
    const std::size_t fixed = static_shared_bytes_written_since(the_device().variables, issued.start);
    const std::size_t limit =
        bound.kernel->max_dynamic_shared_bytes >= 0 ? limits::shared_bytes_on_request : limits::shared_bytes;
    if (fixed + dynamic > limit) {
        error({issued.where.line(), "invalid launch",
               text(bound.kernel->name, " is launched with ", count_of(dynamic, "byte"),
                    " of dynamic shared memory, and its __shared__ variables take ", fixed, " more"),
               text("a block has ", limit,
                    " bytes in all. The variables of the functions that a kernel calls count too.")});
    }
}

void run_checked(const BoundKernel& bound, Issued& issued) {
    note_fault(run_launch(the_device(), bound.plan, issued));
    check_shared_memory_used(bound, issued);
    if (!issued.operation.from_graph) {
        check_rows_written(issued);
    }
}

// Its workers need the lock when a kernel first uses a variable.
void run_fast(const BoundKernel& bound, Issued& issued) {
    cudaError_t fault = cudaSuccess;
    CallScope::unlocked([&] { fault = the_device().fast_engine(the_device(), bound.plan, issued); });
    note_fault(fault);
}

Work launch_work(BoundKernel bound, const LaunchShape& shape) {
    check_shape(*bound.kernel, shape);
    const auto* words = reinterpret_cast<const void* const*>(bound.plan.arguments.data());
    std::for_each(words, words + (bound.plan.argument_bytes / sizeof(void*)), check_not_a_symbol);
    bound.plan.grid = shape.grid;
    bound.plan.block = shape.block;
    bound.plan.dynamic_shared_bytes = shape.shared_bytes;
    bound.plan.resident_blocks =
        the_device().card.multiprocessors *
        resident_blocks(*bound.kernel, static_cast<int>(shape.block.x * shape.block.y * shape.block.z),
                        shape.shared_bytes);
    Operation launch;
    launch.name = bound.kernel->name;
    launch.grid = {shape.grid.x, shape.grid.y, shape.grid.z};
    launch.block = {shape.block.x, shape.block.y, shape.block.z};
    launch.shared_bytes = bound.kernel->static_shared_bytes + shape.shared_bytes;
    launch.resources = resources_of(*bound.kernel);
    check_registers(*bound.kernel, launch);
    show_resources_at_exit(*bound.kernel, launch.block.count());
    const auto kept = std::make_shared<BoundKernel>(std::move(bound));
    const auto run = [kept](Issued& issued) {
        (the_device().is_fast() ? run_fast : run_checked)(*kept, issued);
        count_launch_time();
    };
    return {launch, CallScope::where(), run, kept};
}

}  // namespace

std::size_t dynamic_shared_limit(const Kernel& kernel) {
    if (kernel.max_dynamic_shared_bytes >= 0) {
        return kernel.max_dynamic_shared_bytes;
    }
    return limits::shared_bytes - std::min(kernel.static_shared_bytes, limits::shared_bytes);
}

unsigned thread_limit(const Kernel& kernel) {
    return kernel.max_threads > 0 ? kernel.max_threads : limits::threads_per_block;
}

Kernel& kernel_at(const void* address) {
    return *bind(address, nullptr).kernel;
}

Work launch_work(const void* address, const LaunchShape& shape, void** arguments) {
    BoundKernel bound = bind(address, arguments);
    if (arguments == nullptr && bound.shapes->size > 0) {
        invalid_value(text("it is given no arguments for ", bound.kernel->name),
                      "pass an array with the address of each argument.");
    }
    return launch_work(std::move(bound), shape);
}

cudaKernelNodeParams parameters_of(BoundKernel& bound) {
    void* address = _Unwind_FindEnclosingFunction(bound.within_host_function);
    the_device().invokers.examples.try_emplace(address, bound);
    if (bound.addresses.empty()) {
        bound.addresses = argument_addresses(bound);
    }
    const LaunchPlan& plan = bound.plan;
    return {address,
            plan.grid,
            plan.block,
            static_cast<unsigned>(plan.dynamic_shared_bytes),
            bound.addresses.data(),
            nullptr};
}

void remember_kernel(const void* function, Invoker invoker) {
    const auto lock = lock_simulator();
    the_device().invokers.by_address[function] = invoker;
}

void configure(dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream) {
    if (current_thread != nullptr) {
        refuse_feature("a launch from inside a kernel (dynamic parallelism)", Trace::here());
    }
    // To walk the whole stack would take longer than a small fast launch.
    const auto caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
    purposes().push_back({{grid, block, shared_bytes},
                          stream,
                          the_device().is_fast() ? Trace(caller) : Trace::here(),
                          nullptr});
}

void start_kernel(Kernel& kernel, ThreadMain thread_main, const void* arguments, std::size_t size,
                  const ArgumentShape* shapes) {
    if (purposes().empty()) {
        fatal_error({Trace::here().caller_line(), "invalid launch",
                     text("a __global__ function call must be configured: ", kernel.name, " is a kernel"),
                     text("launch it, with ", kernel.name, "<<<blocks, threads>>>(...).")});
    }
    const Purpose purpose = purposes().back();
    purposes().pop_back();
    BoundKernel bound{&kernel, {}, shapes, __builtin_return_address(0), {}};
    bound.plan.thread_main = thread_main;
    bound.plan.argument_bytes = size;
    bound.plan.arguments.resize((size + sizeof(ArgumentChunk) - 1) / sizeof(ArgumentChunk));
    std::memcpy(bound.plan.arguments.data(), arguments, size);
    if (purpose.wanted != nullptr) {
        *purpose.wanted = std::move(bound);
        return;
    }
    const auto launch = [&] {
        enqueue_launch(purpose.stream, [&] { return launch_work(std::move(bound), purpose.shape); });
    };
    call("cudaLaunchKernel", launch, &purpose.where);
}

}  // namespace sim::detail
