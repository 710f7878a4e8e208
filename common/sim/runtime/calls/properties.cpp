#include "runtime/calls/properties.hpp"

#include <cuda_runtime_api.h>

#include <string_view>

#include "runtime/calls/call.hpp"
#include "state/device.hpp"
#include "state/memory/limits.hpp"

namespace sim::detail {
namespace {

void describe_limits(cudaDeviceProp& device) {
    const limits::Card& card = the_device().card;
    device.totalGlobalMem = card.memory_bytes;
    device.totalConstMem = limits::constant_bytes;
    device.sharedMemPerBlock = limits::shared_bytes;
    device.sharedMemPerBlockOptin = card.shared_bytes_on_request();
    device.sharedMemPerMultiprocessor = card.shared_bytes_per_multiprocessor;
    device.reservedSharedMemPerBlock = limits::kibibyte;
    device.memPitch = 0x7fffffff;
    device.textureAlignment = device.surfaceAlignment = 512;
    device.texturePitchAlignment = 32;
    device.regsPerBlock = device.regsPerMultiprocessor = 65536;
    device.warpSize = limits::warp_size;
    device.maxThreadsPerBlock = limits::threads_per_block;
    device.maxThreadsDim[0] = device.maxThreadsDim[1] = limits::threads_per_block;
    device.maxThreadsDim[2] = limits::block_depth;
    device.maxGridSize[0] = limits::grid_width;
    device.maxGridSize[1] = device.maxGridSize[2] = limits::grid_height;
    device.multiProcessorCount = static_cast<int>(card.multiprocessors);
    device.maxThreadsPerMultiProcessor = static_cast<int>(card.threads_per_multiprocessor);
    device.maxBlocksPerMultiProcessor = static_cast<int>(card.blocks_per_multiprocessor);
}

// Nothing here has a speed. Programs divide by these, so they are round numbers and not zeros.
void describe_speeds(cudaDeviceProp& device) {
    device.clockRate = device.memoryClockRate = 1'000'000;
    device.memoryBusWidth = 256;
    device.l2CacheSize = static_cast<int>(the_device().card.l2_bytes);
    device.persistingL2CacheMaxSize = device.l2CacheSize / 4 * 3;
    device.accessPolicyMaxWindowSize = largest_access_window;
    device.singleToDoublePrecisionPerfRatio = 2;
}

cudaDeviceProp properties() {
    cudaDeviceProp device{};
    std::string_view("CPU simulator").copy(device.name, sizeof(device.name) - 1);
    device.major = 8;
    device.minor = 0;
    describe_limits(device);
    describe_speeds(device);
    for (int* ability :
         {&device.deviceOverlap, &device.canMapHostMemory, &device.concurrentKernels,
          &device.unifiedAddressing, &device.streamPrioritiesSupported, &device.globalL1CacheSupported,
          &device.localL1CacheSupported, &device.managedMemory, &device.computePreemptionSupported,
          &device.canUseHostPointerForRegisteredMem, &device.cooperativeLaunch, &device.hostRegisterSupported,
          &device.memoryPoolsSupported}) {
        *ability = 1;
    }
    device.asyncEngineCount = 2;
    device.concurrentManagedAccess = the_device().tuning.concurrent_managed_access ? 1 : 0;
    return device;
}

int attribute_value(cudaDeviceAttr attribute) {
    const cudaDeviceProp device = properties();
#define SIM_CASE(name, number, field) \
    case name:                        \
        return static_cast<int>(device.field);
    switch (attribute) { SIM_DEVICE_ATTRIBUTES(SIM_CASE) }
#undef SIM_CASE
    invalid_value(text(attribute, " is not an attribute"), "pass one of the cudaDevAttr constants.");
}

}  // namespace

}  // namespace sim::detail

using namespace sim::detail;

void sim::set_concurrent_managed_access(bool supported) {
    the_device().tuning.concurrent_managed_access = supported;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return query(__func__, [&] {
        check_device(device);
        result_at(properties) = sim::detail::properties();
    });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return query(__func__, [&] {
        check_device(device);
        result_at(value) = attribute_value(attribute);
    });
}
