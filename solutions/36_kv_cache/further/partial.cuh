// Attention over some of the keys, for 8 columns of one query. A team of size / 8 neighbouring threads holds
// a whole head.
#pragma once

#include <cfloat>

constexpr int columns = 8;  // 16 bytes of bf16

// Scores are in units of log(2), so a weight is exp2(score - largest).
struct alignas(16) Partial {
    float sums[columns];
    float largest;
    float total;
};

// Of no keys. Were `largest` minus infinity, two of these would merge to NaN.
inline __device__ Partial empty_partial() {
    return {{}, -FLT_MAX, 0};
}

inline __device__ Partial merged(const Partial& a, const Partial& b) {
    Partial both;
    both.largest = fmaxf(a.largest, b.largest);
    const float shrink_a = exp2f(a.largest - both.largest);
    const float shrink_b = exp2f(b.largest - both.largest);
    both.total = shrink_a * a.total + shrink_b * b.total;
#pragma unroll
    for (int i = 0; i < columns; ++i) {
        both.sums[i] = shrink_a * a.sums[i] + shrink_b * b.sums[i];
    }
    return both;
}

// Merges the partials of all teams into those of the first, as a tree. The whole block must make the call.
template <int threads, int count>
__device__ void merge_teams(Partial (&own)[count], int team_size) {
    __shared__ Partial handed[count][threads];
    const int thread = threadIdx.x;
    for (int half = threads / 2; half >= team_size; half /= 2) {
        if (thread >= half && thread < 2 * half) {
#pragma unroll
            for (int i = 0; i < count; ++i) {
                handed[i][thread] = own[i];
            }
        }
        __syncthreads();
        if (thread < half) {
#pragma unroll
            for (int i = 0; i < count; ++i) {
                own[i] = merged(own[i], handed[i][thread + half]);
            }
        }
    }
}
