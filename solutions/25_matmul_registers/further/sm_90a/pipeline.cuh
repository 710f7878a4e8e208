// The loop over slices that steps 4 to 6 share, and their launch.
#pragma once

#include "patch.cuh"

constexpr int stages = 2;
constexpr int blocks_per_multiprocessor = 2;

struct Stages {
    Slice slices[stages];
    Barrier full[stages];
};

// Tiles are numbered row by row.
__host__ __device__ inline Corner corner_of(int tile, int n) {
    const int across = n / tile_side;
    return {tile / across * tile_side, tile % across * tile_side};
}

inline int count_tiles(int m, int n) {
    return m / tile_side * (n / tile_side);
}

// Adds `count` slices of a tile, from number `first` on, to each thread's patch. The whole block calls it,
// once.
template <int Rows>
__device__ void add_slices(Patch<Rows>& patch, const Inputs& inputs, Corner tile, int first, int count) {
    extern __shared__ Stages dynamic_shared[];
    auto& [slices, full] = dynamic_shared[0];
    if (threadIdx.x == 0) {
        for (int i = 0; i < stages && i < count; ++i) {
            full[i].init(1);
            load_slice(slices[i], inputs, tile, first + i, full[i]);
        }
    }
    __syncthreads();  // the barriers are ready to be waited on

    for (int i = 0; i < count; ++i) {
        const int stage = i % stages;
        full[stage].wait(i / stages);
        patch.add_slice(slices[stage]);
        __syncthreads();  // nobody reads this stage any more
        if (threadIdx.x == 0 && i + stages < count) {
            load_slice(slices[stage], inputs, tile, first + i + stages, full[stage]);
        }
    }
}

// A block gets more than 48 KiB of shared memory only as dynamic shared memory, and only if its kernel asks.
template <typename Kernel, typename... Arguments>
void launch(Kernel kernel, int blocks, int threads, const Arguments&... arguments) {
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Stages)));
    kernel<<<blocks, threads, sizeof(Stages)>>>(arguments...);
    CUDA_CHECK(cudaGetLastError());
}
