// A schedule for a persistent grid: one block on each multiprocessor does job after job.
#pragma once

#include <algorithm>

#include <kit/ceil_div.hpp>
#include <kit/device.hpp>

#include "pipeline.cuh"

// A block draws two neighbouring tickets at a time: a head's last tile and its first, or the last but one and
// the second. Under a causal mask all such pairs have the same work. And the blocks stay within a few heads
// at any time, whose keys and values fit into the L2 cache.
struct PersistentPairs {
    static int blocks(const Problem& problem) {
        return std::min(kit::ceil_div(problem.all_tiles, 2), kit::multiprocessor_count());
    }
    __device__ static unsigned ticket(unsigned round) {
        return 2 * (round / 2 * gridDim.x + blockIdx.x) + round % 2;
    }
    __device__ static int tile_of(int place, int head_tiles) {
        return place % 2 == 0 ? head_tiles - 1 - place / 2 : place / 2;
    }
};
