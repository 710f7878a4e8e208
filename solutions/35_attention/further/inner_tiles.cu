// Step 2: the inner tiles get a loop of their own, with no test for edges and no mask.
#include "edges_first.cuh"
#include "steps.hpp"

static __device__ __forceinline__ void rescale_always(StripWork& work, const Scores& scores) {
    work.rescale(scores);
}

void attention_inner_tiles(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                           const __half* v, __half* out, cudaStream_t stream) {
    launch_strips<add_edges_first<rescale_always>>(shape, mask, q, k, v, out, stream);
}
