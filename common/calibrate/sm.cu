// What an SM does besides arithmetic: its L1 cache, shared and constant memory, shuffles and barriers.
#include <cooperative_groups.h>

#include "chains.cuh"

namespace calibrate {
namespace {

__constant__ unsigned constants[64];

__device__ unsigned lane() {
    return threadIdx.x % 32;
}

__global__ void sync_grid(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        cooperative_groups::this_grid().sync();
    }
}

double grid_sync_latency(Calibration& run) {
    int turns = 500;
    void* arguments[] = {&turns};
    const auto launch = [&] {
        CUDA_CHECK(
            cudaLaunchCooperativeKernel(sync_grid, 2 * run.card.multiProcessorCount, block_size, arguments));
    };
    return run.cycles(launch) / turns;
}

}  // namespace

// Every chain's value stays 0, and is added to the next address.
void measure_sm(Calibration& run) {
    CUDA_CHECK(cudaMemset(run.data(), 0, shared_words * sizeof(unsigned)));
    run.heading("Inside an SM, in cycles for one request of a warp");
    measure_step<unsigned>(run, "l1", "a load of 128 bytes that hits the L1 cache",
                           [] __device__(unsigned x, Inputs in) { return in.data[lane() ^ x]; });
    measure_step<unsigned>(run, "l1_lines", "one that hits 32 lines, in 32 banks",
                           [] __device__(unsigned x, Inputs in) { return in.data[33 * lane() ^ x]; });
    measure_step<unsigned>(run, "l1_conflict", "one that hits 32 lines, in one bank",
                           [] __device__(unsigned x, Inputs in) { return in.data[32 * lane() ^ x]; });
    measure_step<unsigned>(run, "shared", "one pass over the banks of shared memory",
                           [] __device__(unsigned x, Inputs in) { return in.shared[lane() + x]; });
    measure_step<unsigned>(run, "shared_conflict", "32 passes",
                           [] __device__(unsigned x, Inputs in) { return in.shared[32 * lane() + x]; });
    measure_step<unsigned>(run, "shared_broadcast", "the same 16 bytes for all lanes",
                           [] __device__(unsigned x, Inputs in) {
                               const uint4 words = reinterpret_cast<const uint4*>(in.shared)[x];
                               return words.x | words.y | words.z | words.w;
                           });
    measure_step<unsigned>(run, "constant", "one address in constant memory that is not known beforehand",
                           [] __device__(unsigned x, Inputs) { return constants[x]; });
    measure_step<unsigned>(run, "constant_conflict", "32 such addresses",
                           [] __device__(unsigned x, Inputs) { return constants[lane() + x]; });
    measure_step<unsigned>(run, "shuffle", "a shuffle",
                           [] __device__(unsigned x, Inputs) { return __shfl_xor_sync(~0U, x, 1); });

    const auto barrier = [] __device__(unsigned x, Inputs) {
        __syncthreads();
        return x;
    };
    run.put("barrier_cycles", step_cycles<unsigned>(run, barrier), "a barrier");
    run.put("barrier_latency", step_latency<unsigned>(run, barrier, 64), "until 2 warps have passed it");
    run.put("large_barrier_latency", step_latency<unsigned>(run, barrier, 1024), "until 32 have");
    run.put("grid_sync_latency", run.card.cooperativeLaunch != 0 ? grid_sync_latency(run) : 0,
            "until a whole grid has passed its barrier");
    run.put("fence_latency",
            step_latency<unsigned>(run,
                                   [] __device__(unsigned x, Inputs in) {
                                       in.data[threadIdx.x] = x;
                                       __threadfence();
                                       return x;
                                   }),
            "until a store has passed __threadfence()");
}

}  // namespace calibrate
