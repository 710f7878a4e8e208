// Step 4: a warpgroup works out a softmax while its own products run.
#include "overlap.cuh"
#include "roles.cuh"
#include "steps.hpp"

void attention_overlapped(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream) {
    launch_roles<BlockPerTile, compute_overlapped<SharedQueries, Rescaling::always>>(shape, mask, q, k, v,
                                                                                     out, stream);
}
