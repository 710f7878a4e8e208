// Step 5: a persistent grid. A job's first tiles arrive while the last job ends.
#include "overlap.cuh"
#include "pairs.cuh"
#include "roles.cuh"
#include "steps.hpp"

void attention_persistent(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream) {
    launch_roles<PersistentPairs, compute_overlapped<SharedQueries, Rescaling::always>>(shape, mask, q, k, v,
                                                                                        out, stream);
}
