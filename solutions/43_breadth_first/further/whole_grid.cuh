// What the searches in one kernel have in common.
#pragma once

#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/relaxed.cuh>

#include "search.hpp"

namespace whole_grid {

// Few large blocks, because the grid's barrier costs an atomic for each.
constexpr int threads = 1024;
constexpr int tile_size = 32;

// The sizes of three frontiers. During a level one is read, the next is counted, and the third is cleared.
// With fewer, a quick block would change a size that a slow one has yet to read.
struct Sizes {
    unsigned slots[3];

    __device__ unsigned& of(unsigned level) { return slots[level % 3]; }
};

__device__ inline bool claim(unsigned* place, unsigned level) {
    return kit::atomic_load(place) == unreached && atomicCAS(place, unreached, level) == unreached;
}

// Blocks that wait for each other must all be on the card at once. A cooperative launch sees to that, and is
// refused if they do not fit. It takes the address of each argument.
template <typename... Arguments>
void launch(void (*kernel)(Arguments...), Arguments... arguments) {
    void* addresses[] = {&arguments...};
    CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, kit::multiprocessor_count(), threads, addresses));
}

}  // namespace whole_grid
