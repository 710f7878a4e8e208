// Lesson 35: attention, with a softmax that is worked out tile by tile. README.md, beside this file, explains
// the task. Check your work with: ./steps check 35

#include <cmath>

#include "launch.cuh"

// A block computes the 64 rows of head.out from `first_query` on, and each of its warps 16 of them.
template <int Size>
static __device__ void attend(Buffers<Size>& buffers, const Head& head, Mask mask, int first_query) {
    const int length = head.q.rows;
    const float scale = rsqrtf(static_cast<float>(head.q.columns));
    // This lane has two queries: `query` for r = 0, and the one 8 rows down for r = 1. Of each patch it has
    // the columns t and t + 1, in the elements 2 * r and 2 * r + 1.
    const int query = first_query + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;

    const Queries<Size> queries = load_queries(buffers, head, first_query);
    float sums[Size / 8][4] = {};
    // TODO (stages 1 and 2): What must each of the two rows remember from one tile to the next?

    // TODO (stage 4): Under a causal mask, which tiles does this block need?
    const int end = length;
    for_each_tile(buffers, head, end, [&](Tile<Size>& keys, Tile<Size>& values, int first_key) {
        // scores[j][2 * r + e] belongs to the query `query + 8 * r` and the key `first_key + 8 * j + t + e`.
        float scores[tile / 8][4] = {};
        add_scores(scores, queries, keys);
#pragma unroll
        for (int r = 0; r < 2; ++r) {
            // TODO (stage 1): Hide the keys from `length` on. (Stage 3): Hide those that the mask hides.
            // TODO (stage 1): Find the row's largest score. Four lanes share the row.
            // TODO (stage 2): If that is a new maximum, correct what the earlier tiles have added up.
            // TODO (stage 1): Turn each score into its weight, and add the weights up.
            for (auto& patch : scores) {
                patch[2 * r] *= scale;
                patch[2 * r + 1] *= scale;
            }
        }
        add_weighted_values(sums, scores, values);
    });

#pragma unroll
    for (int r = 0; r < 2; ++r) {
        // TODO (stage 1): Divide by the total of the row's weights.
#pragma unroll
        for (int j = 0; j < Size / 8; ++j) {
            kit::write_pair(head.out, query + 8 * r, 8 * j + t, sums[j][2 * r], sums[j][2 * r + 1]);
        }
    }
}

void attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
               __half* out, cudaStream_t stream) {
    launch_by_size<attend<64>, attend<128>>(shape, mask, q, k, v, out, stream);
}
