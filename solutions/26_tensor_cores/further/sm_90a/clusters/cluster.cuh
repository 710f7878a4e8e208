// A *cluster* is a group of blocks that run at the same time on neighbouring multiprocessors, and can reach
// each other's shared memory. Ours are pairs.
#pragma once

#include <cuda/ptx>

#include <cstdint>

#include <kit/ptx.cuh>

#include "../tensor_map.cuh"

constexpr int cluster_blocks = 2;

__device__ inline int rank_in_cluster() {
    return static_cast<int>(blockIdx.x) % cluster_blocks;
}

// Returns once every thread of the cluster has come here. Unlike __syncthreads(), it shows them no writes
// but those of show_barriers_to_cluster(), which makes it cheap.
__device__ inline void meet_cluster() {
    cuda::ptx::barrier_cluster_arrive(cuda::ptx::sem_relaxed);
    cuda::ptx::barrier_cluster_wait();
}

__device__ inline void show_barriers_to_cluster() {
    cuda::ptx::fence_mbarrier_init(cuda::ptx::sem_release, cuda::ptx::scope_cluster);
}

// Arrives at the barrier that lies where `barrier` does, but in the block of that rank.
__device__ inline void arrive_in_block(Barrier& barrier, unsigned rank) {
    const unsigned own = kit::shared_address(barrier.handle());
    unsigned theirs = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(theirs) : "r"(own), "r"(rank));
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(theirs) : "memory");
}

// Like load_box(), but the box is read once and lands in every block of the cluster, at the same place. Each
// block's own `arrived` counts its bytes.
__device__ inline void multicast_box(void* shared, const CUtensorMap& map, Corner corner, Barrier& arrived) {
    const std::uint16_t all_blocks = (1 << cluster_blocks) - 1;
    const std::int32_t at[] = {corner.column, corner.row, corner.matrix};
    cuda::ptx::cp_async_bulk_tensor(cuda::ptx::space_cluster, cuda::ptx::space_global, shared, &map, at,
                                    arrived.handle(), all_blocks);
}
