// Step 2: lazy rescaling. A level need not be the row's maximum, so it stays until a weight would grow too
// large.
#include "steps.hpp"
#include "strips.cuh"

static __device__ __forceinline__ void rescale_lazily(StripWork& work, const Scores& scores) {
    bool outgrown = false;
#pragma unroll
    for (int s = 0; s < strips; ++s) {
        outgrown |= work.softmax[s].outgrown_by(Softmax::peaks(scores[s]));
    }
    // The warp decides as one, since rescale() has shuffles.
    if (__any_sync(0xFFFFFFFF, outgrown)) {
        work.rescale(scores);
    }
}

void attention_lazy(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                    __half* out, cudaStream_t stream) {
    launch_strips<rescale_lazily>(shape, mask, q, k, v, out, stream);
}
