// The lesson's online softmax, in pieces that each step can order as it likes. mma.sync and wgmma give a lane
// the same elements of their results, so both ladders use it.
#pragma once

#include <cmath>

#include <kit/ptx.cuh>

#include "attention.hpp"

constexpr int head_size = 128;

inline bool suits_steps(const AttentionShape& shape) {
    return shape.size == head_size && shape.batch > 0 && shape.heads > 0 && shape.length > 0;
}

// A *strip* is 16 rows that one warp holds, as patches of 16 x 8. Of each patch a lane has two neighbours in
// its upper row, lane / 4, and then the two in its lower row, 8 further down.
template <int Columns>
using Strip = float[Columns / 8][4];

// A strip in fp16, as left factors of 16 x 16.
template <int Columns>
using Factors = unsigned[Columns / 16][4];

// A number for each of a lane's two rows.
struct PerRow {
    float upper;
    float lower;
};

template <int Patches>
__device__ __forceinline__ void scale_rows(float (&strip)[Patches][4], PerRow factor) {
#pragma unroll
    for (int j = 0; j < Patches; ++j) {
        strip[j][0] *= factor.upper;
        strip[j][1] *= factor.upper;
        strip[j][2] *= factor.lower;
        strip[j][3] *= factor.lower;
    }
}

template <int Patches>
__device__ __forceinline__ void round_to_factors(Factors<8 * Patches>& factors,
                                                 const float (&strip)[Patches][4]) {
#pragma unroll
    for (int j = 0; j < Patches; ++j) {
        factors[j / 2][j % 2 * 2] = kit::pack(strip[j][0], strip[j][1]);
        factors[j / 2][j % 2 * 2 + 1] = kit::pack(strip[j][2], strip[j][3]);
    }
}

// Gives a score of minus infinity to each key that lies beyond the length, or that the mask hides.
template <int Patches>
__device__ __forceinline__ void hide_keys(float (&scores)[Patches][4], int first_query, int first_key,
                                          int length, Mask mask) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int e = 0; e < 4; ++e) {
        const int query = first_query + lane / 4 + e / 2 * 8;
        const int last_seen = mask == Mask::causal ? query : length - 1;
        const int ahead = last_seen - (first_key + lane % 4 * 2 + e % 2);
#pragma unroll
        for (int j = 0; j < Patches; ++j) {
            if (8 * j > ahead) {
                scores[j][e] = -INFINITY;
            }
        }
    }
}

// What a strip's rows remember from tile to tile. A key's weight is 2 to the power of its scaled score less
// the row's *level*. Any level gives the same result in the end, as long as the weights stay in range.
class Softmax {
public:
    // The largest of this lane's scores, scaled.
    template <int Patches>
    __device__ __forceinline__ static PerRow peaks(const float (&scores)[Patches][4]) {
        PerRow most{-INFINITY, -INFINITY};
#pragma unroll
        for (int j = 0; j < Patches; ++j) {
            most.upper = fmaxf(most.upper, fmaxf(scores[j][0], scores[j][1]));
            most.lower = fmaxf(most.lower, fmaxf(scores[j][2], scores[j][3]));
        }
        return {most.upper * scale, most.lower * scale};
    }

    // Whether one of this lane's weights would pass 2^8 at the present levels. fp16 ends just below 2^16.
    __device__ bool outgrown_by(PerRow peaks) const {
        constexpr float headroom = 8;
        return peaks.upper > level_.upper + headroom || peaks.lower > level_.lower + headroom;
    }

    // Raises the levels to the peaks, and returns the factors by which the sums so far must shrink. The whole
    // warp calls this.
    __device__ PerRow raise(PerRow peaks) {
        return {raise_row(level_.upper, total_.upper, peaks.upper),
                raise_row(level_.lower, total_.lower, peaks.lower)};
    }

    // Turns scores into weights.
    template <int Patches>
    __device__ __forceinline__ void weigh(float (&scores)[Patches][4]) {
#pragma unroll
        for (int j = 0; j < Patches; ++j) {
#pragma unroll
            for (int e = 0; e < 2; ++e) {
                scores[j][e] = power_of_2(scores[j][e] * scale - level_.upper);
                scores[j][e + 2] = power_of_2(scores[j][e + 2] * scale - level_.lower);
                total_.upper += scores[j][e];
                total_.lower += scores[j][e + 2];
            }
        }
    }

    // The factors that turn the final sums into averages. The whole warp calls this.
    __device__ PerRow shares() const { return {share_of(total_.upper), share_of(total_.lower)}; }

private:
    // log2(e) / sqrt(head_size). The card has an instruction for powers of 2, and none for powers of e.
    static constexpr float scale = 1.44269504F / 11.3137085F;

    // exp2f() spends further instructions on results below 2^-126. Here they may as well be 0.
    __device__ static float power_of_2(float exponent) {
        float power;
        asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(exponent));
        return power;
    }

    __device__ static float raise_row(float& level, float& total, float peak) {
        peak = fmaxf(peak, __shfl_xor_sync(0xFFFFFFFF, peak, 1));
        peak = fmaxf(peak, __shfl_xor_sync(0xFFFFFFFF, peak, 2));
        const float raised = fmaxf(level, peak);
        const float shrink = power_of_2(level - raised);
        level = raised;
        total *= shrink;
        return shrink;
    }

    __device__ static float share_of(float total) {
        total += __shfl_xor_sync(0xFFFFFFFF, total, 1);
        total += __shfl_xor_sync(0xFFFFFFFF, total, 2);
        return __fdividef(1, total);
    }

    PerRow level_{-INFINITY, -INFINITY};  // a row sees a key in its first tile, which makes this finite
    PerRow total_{0, 0};                  // of this lane's weights
};
