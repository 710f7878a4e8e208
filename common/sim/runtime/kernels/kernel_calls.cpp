// The calls that take a kernel's address: to launch it, or for its attributes.
#include <cuda_runtime_api.h>

#include <algorithm>

#include "runtime/calls/call.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/occupancy.hpp"
#include "runtime/kernels/resources.hpp"
#include "runtime/streams/capture.hpp"
#include "state/memory/limits.hpp"

namespace sim::detail {
namespace {

// All the blocks of a cooperative launch must be on the device at once.
Work cooperative_work(const void* address, const LaunchShape& shape, void** arguments) {
    Work work = launch_work(address, shape, arguments);
    work.operation.cooperative = true;
    const Operation& launch = work.operation;
    const std::uint64_t room =
        the_device().card.multiprocessors *
        resident_blocks(kernel_at(address), static_cast<int>(launch.block.count()), shape.shared_bytes);
    if (launch.grid.count() > room) {
        misuse(cudaErrorCooperativeLaunchTooLarge, "invalid launch",
               text(launch.name, " is launched cooperatively with ", launch.grid.count(),
                    " blocks, but the device holds ", room, " at once"),
               "launch at most multiProcessorCount times what cudaOccupancyMaxActiveBlocksPerMultiprocessor "
               "gives, and loop over the data.");
    }
    return work;
}

void check_attribute(int value, int least, int most) {
    if (value < least || value > most) {
        invalid_value(text("the value is ", value, ", but must lie from ", least, " to ", most),
                      "a carveout is a percentage. Shared memory, static and dynamic together, is limited by "
                      "sharedMemPerBlockOptin.");
    }
}

}  // namespace
}  // namespace sim::detail

using namespace sim::detail;

cudaError_t cudaLaunchKernel(KernelAddress kernel, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
    return call(__func__, [&] {
        enqueue_launch(stream,
                       [&] { return launch_work(kernel.get(), {grid, block, shared_bytes}, arguments); });
    });
}

cudaError_t cudaLaunchCooperativeKernel(KernelAddress kernel, dim3 grid, dim3 block, void** arguments,
                                        std::size_t shared_bytes, cudaStream_t stream) {
    return call(__func__, [&] {
        enqueue(stream_of(stream), cooperative_work(kernel.get(), {grid, block, shared_bytes}, arguments));
    });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
    return call(__func__, [&] {
        const LaunchShape shape{given(config).gridDim, config->blockDim, config->dynamicSmemBytes};
        const bool cooperative = std::any_of(
            config->attrs, config->attrs + config->numAttrs, [](const cudaLaunchAttribute& attribute) {
                return attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
            });
        enqueue(stream_of(config->stream), cooperative ? cooperative_work(kernel, shape, arguments)
                                                       : launch_work(kernel, shape, arguments));
    });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, KernelAddress kernel) {
    return call(__func__, [&] {
        const Kernel& facts = kernel_at(kernel.get());
        cudaFuncAttributes& result = result_at(attributes) = {};
        result.sharedSizeBytes = facts.static_shared_bytes;
        result.maxThreadsPerBlock = largest_block(facts);
        const sim::Resources resources = resources_of(facts).value_or(sim::Resources{});
        result.numRegs = resources.registers;
        result.localSizeBytes = resources.stack_bytes;
        result.ptxVersion = result.binaryVersion = 80;
        result.maxDynamicSharedSizeBytes = static_cast<int>(dynamic_shared_limit(facts));
        result.preferredShmemCarveout = facts.carveout;
    });
}

cudaError_t cudaFuncSetAttribute(KernelAddress kernel, cudaFuncAttribute attribute, int value) {
    return call(__func__, [&] {
        Kernel& facts = kernel_at(kernel.get());
        if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
            check_attribute(
                value, 0,
                static_cast<int>(the_device().card.shared_bytes_on_request() - facts.static_shared_bytes));
            facts.max_dynamic_shared_bytes = value;
        } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
            check_attribute(value, cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxShared);
            facts.carveout = value;
        } else {
            invalid_value(text(attribute, " is not an attribute"),
                          "pass one of the cudaFuncAttribute constants.");
        }
    });
}

cudaError_t cudaFuncSetCacheConfig(KernelAddress kernel, cudaFuncCache /*preference*/) {
    return call(__func__, [&] { kernel_at(kernel.get()); });
}
