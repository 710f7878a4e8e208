#include <cmath>

#include "launch.cuh"

// Four neighbouring lanes share a row. All four get the result.
static __device__ float row_max(float value) {
    value = fmaxf(value, __shfl_xor_sync(0xFFFFFFFF, value, 1));
    return fmaxf(value, __shfl_xor_sync(0xFFFFFFFF, value, 2));
}

static __device__ float row_sum(float value) {
    value += __shfl_xor_sync(0xFFFFFFFF, value, 1);
    return value + __shfl_xor_sync(0xFFFFFFFF, value, 2);
}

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
    float largest[2] = {-INFINITY, -INFINITY};  // of the row's scores so far
    float total[2] = {};                        // of this lane's weights so far

    // A block's tile of queries lines up with a tile of keys, and a causal mask hides all tiles after that.
    // for_each_tile() takes whole tiles, so one key of that tile is enough to bring it in.
    const int end = mask == Mask::causal ? first_query + 1 : length;
    for_each_tile(buffers, head, end, [&](Tile<Size>& keys, Tile<Size>& values, int first_key) {
        float scores[tile / 8][4] = {};
        add_scores(scores, queries, keys);
#pragma unroll
        for (int r = 0; r < 2; ++r) {
            if (end - first_key < tile) {  // only the last tile can have hidden keys
                const int last_seen = mask == Mask::causal ? query + 8 * r : length - 1;
#pragma unroll
                for (int j = 0; j < tile / 8; ++j) {
                    for (int e = 0; e < 2; ++e) {
                        if (first_key + 8 * j + t + e > last_seen) {
                            scores[j][2 * r + e] = -INFINITY;
                        }
                    }
                }
            }
            float most = -INFINITY;
            for (const auto& patch : scores) {
                most = fmaxf(most, fmaxf(patch[2 * r], patch[2 * r + 1]));
            }
            most = fmaxf(largest[r], row_max(most) * scale);

            // All that was added up so far was measured against the old maximum.
            const float shrink = __expf(largest[r] - most);
            largest[r] = most;
            total[r] *= shrink;
            for (auto& patch : sums) {
                patch[2 * r] *= shrink;
                patch[2 * r + 1] *= shrink;
            }
            for (auto& patch : scores) {
                patch[2 * r] = __expf(patch[2 * r] * scale - most);
                patch[2 * r + 1] = __expf(patch[2 * r + 1] * scale - most);
                total[r] += patch[2 * r] + patch[2 * r + 1];
            }
        }
        add_weighted_values(sums, scores, values);
    });

#pragma unroll
    for (int r = 0; r < 2; ++r) {
        const float share = 1 / row_sum(total[r]);
#pragma unroll
        for (int j = 0; j < Size / 8; ++j) {
            kit::write_pair(head.out, query + 8 * r, 8 * j + t, sums[j][2 * r] * share,
                            sums[j][2 * r + 1] * share);
        }
    }
}

void attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
               __half* out, cudaStream_t stream) {
    launch_by_size<attend<64>, attend<128>>(shape, mask, q, k, v, out, stream);
}
