// Unlike ours: it keeps the sums divided by the total after every tile, tests every key, and works in base 2.
#include <cmath>

#include "launch.cuh"

template <int Size>
static __device__ void attend(Buffers<Size>& buffers, const Head& head, Mask mask, int first_query) {
    const int length = head.q.rows;
    const float scale = 1.442695F / sqrtf(static_cast<float>(head.q.columns));
    const int query = first_query + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;
    const Queries<Size> queries = load_queries(buffers, head, first_query);
    float sums[Size / 8][4] = {};
    float log_total[2] = {-INFINITY, -INFINITY};

    const int end = mask == Mask::causal ? min(length, first_query + tile) : length;
    for_each_tile(buffers, head, end, [&](Tile<Size>& keys, Tile<Size>& values, int first_key) {
        float scores[tile / 8][4] = {};
        add_scores(scores, queries, keys);
        for (int r = 0; r < 2; ++r) {
            const auto score = [&](int i) -> float& { return scores[i / 2][2 * r + i % 2]; };
            float most = log_total[r];
            for (int i = 0; i < 16; ++i) {
                const int key = first_key + i / 2 * 8 + t + i % 2;
                const bool hidden = key >= length || (mask == Mask::causal && key > query + 8 * r);
                score(i) = hidden ? -INFINITY : score(i) * scale;
                most = fmaxf(most, score(i));
            }
            for (int distance = 1; distance < 4; distance *= 2) {
                most = fmaxf(most, __shfl_xor_sync(0xFFFFFFFF, most, distance));
            }
            float total = 0;
            for (int i = 0; i < 16; ++i) {
                total += exp2f(score(i) - most);
            }
            for (int distance = 1; distance < 4; distance *= 2) {
                total += __shfl_xor_sync(0xFFFFFFFF, total, distance);
            }
            const float grown = most + log2f(total + exp2f(log_total[r] - most));
            for (int i = 0; i < 16; ++i) {
                score(i) = exp2f(score(i) - grown);
            }
            for (int i = 0; i < Size / 4; ++i) {
                sums[i / 2][2 * r + i % 2] *= exp2f(log_total[r] - grown);
            }
            log_total[r] = grown;
        }
        add_weighted_values(sums, scores, values);
    });

    for (int j = 0; j < Size / 8; ++j) {
        kit::write_pair(head.out, query, 8 * j + t, sums[j][0], sums[j][1]);
        kit::write_pair(head.out, query + 8, 8 * j + t, sums[j][2], sums[j][3]);
    }
}

void attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
               __half* out, cudaStream_t stream) {
    launch_by_size<attend<64>, attend<128>>(shape, mask, q, k, v, out, stream);
}
