// Step 4: no barrier. Each number is its own flag, and a thread reads it again and again until it is there.
#include "one_kernel.cuh"
#include "steps.hpp"

namespace {

// A result begins with all its bits set. That is a NaN, but not the one that rounding to bf16 gives: 0x7FFF.
__device__ bool both_written(unsigned pair) {
    return (pair & 0xFFFF) != 0xFFFF && pair >> 16 != 0xFFFF;
}

struct Flags {
    static constexpr int loads = 4;

    // Only for the block's own shared memory, which its slower warps may still be reading.
    __device__ void wait() { __syncthreads(); }

    __device__ uint4 read(const uint4* place) {
#pragma unroll 1
        for (int tries = 0; tries < 1 << 24; ++tries) {
            const uint4 chunk = load_published(place);
            if (both_written(chunk.x) && both_written(chunk.y) && both_written(chunk.z) &&
                both_written(chunk.w)) {
                return chunk;
            }
        }
        __trap();  // after some seconds: a mistake is then an error, and no hang
    }
};

}  // namespace

void launch_with_flags(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream) {
    plan.launch(sampling, stream, [&](int count) {
        CUDA_CHECK(cudaMemsetAsync(plan.results().data(), 0xFF, plan.results().bytes(), stream));
        launch_all_stages<Flags>(plan, count, stream);
    });
}
