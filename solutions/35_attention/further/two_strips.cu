// Step 1: a warp takes 32 queries, so that each key and value that it loads from shared memory is used twice.
#include "steps.hpp"
#include "strips.cuh"

static __device__ __forceinline__ void add_all_keys(StripWork& work, StripBuffers& buffers) {
    const auto add_tile = [&](HeadTile& keys, HeadTile& values, int first_key) {
        Scores scores = {};
        StripWork::add_scores(scores, buffers, keys);
        if (first_key >= work.end_of_inner_tiles()) {
            work.hide(scores, first_key);
        }
        work.rescale(scores);
        work.add_values(scores, values);
    };
    for_each_tile(buffers.tiles, work.head, work.end_of_keys(), add_tile);
}

void attention_two_strips(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream) {
    launch_strips<add_all_keys>(shape, mask, q, k, v, out, stream);
}
