// Step 1: a warp takes 32 queries, so that each key and value that it loads from shared memory is used twice.
#include "steps.hpp"
#include "strips.cuh"

static __device__ __forceinline__ void rescale_always(StripWork& work, const Scores& scores) {
    work.rescale(scores);
}

void attention_two_strips(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream) {
    launch_strips<rescale_always>(shape, mask, q, k, v, out, stream);
}
