#include "runtime/kernels/occupancy.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>

#include "runtime/calls/call.hpp"
#include "runtime/kernels/kernels.hpp"
#include "runtime/kernels/resources.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

constexpr int warp = limits::warp_size;
constexpr int registers_per_multiprocessor = 65536;

// A multiprocessor's registers lie in four equal parts. A warp takes all of its own from one part, in units
// of 256.
int resident_warps(const Kernel& kernel) {
    constexpr int parts = 4;
    constexpr int unit = 256;
    const int most = static_cast<int>(the_device().card.threads_per_multiprocessor) / warp;
    const std::optional<Resources> resources = resources_of(kernel);
    if (!resources) {
        return most;
    }
    const int of_a_warp = (resources->registers * warp + unit - 1) / unit * unit;
    return std::min(most, registers_per_multiprocessor / parts / of_a_warp * parts);
}

}  // namespace

int largest_block(const Kernel& kernel) {
    return std::min(static_cast<int>(thread_limit(kernel)), resident_warps(kernel) * warp);
}

int resident_blocks(const Kernel& kernel, int block_size, std::size_t dynamic_shared_bytes) {
    if (block_size > largest_block(kernel) || dynamic_shared_bytes > dynamic_shared_limit(kernel)) {
        return 0;
    }
    const int warps = (block_size + warp - 1) / warp;
    // The system keeps 1 KiB of shared memory for each block.
    const std::size_t shared = kernel.static_shared_bytes + dynamic_shared_bytes + limits::kibibyte;
    const limits::Card& card = the_device().card;
    return std::min({static_cast<int>(card.blocks_per_multiprocessor), resident_warps(kernel) / warps,
                     static_cast<int>(card.shared_bytes_per_multiprocessor / shared)});
}

}  // namespace sim::detail

using namespace sim::detail;

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, KernelAddress kernel, int block_size,
                                                          std::size_t shared_bytes) {
    return call(__func__, [&] {
        if (block_size <= 0) {
            misuse(cudaErrorInvalidValue, "invalid call", text("the block size is ", block_size),
                   "a block needs at least one thread.");
        }
        result_at(blocks) = resident_blocks(kernel_at(kernel.get()), block_size, shared_bytes);
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, KernelAddress kernel,
                                                                   int block_size, std::size_t shared_bytes,
                                                                   unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* min_grid_size, int* block_size, KernelAddress kernel,
                                               std::size_t shared_bytes, int block_size_limit) {
    return call(__func__, [&] {
        const Kernel& facts = kernel_at(kernel.get());
        const int most = largest_block(facts);
        int best_size = 0;
        int best_blocks = 0;
        // Of the sizes that fill a multiprocessor equally well, the largest wins.
        for (int size = block_size_limit > 0 ? std::min(most, block_size_limit) : most; size > 0;
             size = (size - 1) / warp * warp) {
            const int blocks = resident_blocks(facts, size, shared_bytes);
            if (blocks * size > best_blocks * best_size) {
                best_size = size;
                best_blocks = blocks;
            }
        }
        result_at(min_grid_size) = best_blocks * static_cast<int>(the_device().card.multiprocessors);
        result_at(block_size) = best_size;
    });
}
