// Step 6: the lazy rescaling of step 2.
#include "overlap.cuh"
#include "pairs.cuh"
#include "roles.cuh"
#include "steps.hpp"

void attention_persistent_lazy(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                               const __half* v, __half* out, cudaStream_t stream) {
    launch_roles<PersistentPairs, compute_overlapped<SharedQueries, Rescaling::lazy>>(shape, mask, q, k, v,
                                                                                      out, stream);
}
