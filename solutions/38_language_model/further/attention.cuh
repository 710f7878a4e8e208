// Attention for a short context. A block takes a whole head, so there are no parts for another stage to
// merge. A team of neighbouring lanes takes a key, one chunk each.
#pragma once

#include <cmath>

#include "chunk.cuh"

constexpr int team_size = head_size / chunk_size;
constexpr int teams = threads / team_size;
constexpr int teams_in_warp = 32 / team_size;
constexpr int keys_at_once = 3;  // for each team

// Lesson 35's online softmax, for one chunk of the result.
struct Partial {
    float peak;  // the same in a whole warp, whose teams can then simply be added
    float total = 0;
    float sums[chunk_size] = {};

    __device__ void raise_peak(float score) {
#pragma unroll
        for (int distance = team_size; distance < 32; distance *= 2) {
            score = fmaxf(score, __shfl_xor_sync(all_lanes, score, distance));
        }
        const float shrink = __expf(fminf(peak - score, 0));
        peak = fmaxf(peak, score);
        total *= shrink;
#pragma unroll
        for (float& sum : sums) {
            sum *= shrink;
        }
    }

    __device__ void add(float score, const uint4& value) {
        const float weight = __expf(score - peak);
        total += weight;
#pragma unroll
        for (int i = 0; i < chunk_size; ++i) {
            sums[i] += weight * element(value, i);
        }
    }
};

// Merges the teams of each warp by shuffles, and then the warps through shared memory.
__device__ inline void merge_and_publish(const Partial& partial, bf16* out) {
    __shared__ float2 peaks_and_totals[warps];
    __shared__ float sums[warps][head_size];
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    if (const float total = lane_sum<teams_in_warp, team_size>(partial.total); lane == 0) {
        peaks_and_totals[warp] = {partial.peak, total};
    }
#pragma unroll
    for (int i = 0; i < chunk_size; ++i) {
        if (const float sum = lane_sum<teams_in_warp, team_size>(partial.sums[i]); lane < team_size) {
            sums[warp][lane * chunk_size + i] = sum;
        }
    }
    __syncthreads();
    if (threadIdx.x < head_size) {
        float peak = -INFINITY;
#pragma unroll
        for (const float2 other : peaks_and_totals) {
            peak = fmaxf(peak, other.x);
        }
        float total = 0;
        float sum = 0;
#pragma unroll
        for (int other = 0; other < warps; ++other) {
            const float weight = __expf(peaks_and_totals[other].x - peak);
            total += weight * peaks_and_totals[other].y;
            sum += weight * sums[other][threadIdx.x];
        }
        publish(out + threadIdx.x, __fdividef(sum, total));
    }
}

template <typename Link>
__device__ void attend_head(const Stage& stage, const Common& common, int position, int head, Link& link) {
    __shared__ uint4 newest[3][team_size];  // this token's query, key and value
    const int key_head = head * common.key_heads / common.query_heads;
    const int team = threadIdx.x / team_size;
    const int part = threadIdx.x % team_size;

    // Like weights, the older tokens' keys and values need not wait for the stage before.
    uint4 keys[keys_at_once];
    uint4 values[keys_at_once];
    const auto fetch = [&](int first) {
        const long long start =
            (static_cast<long long>(key_head) * common.capacity + first) * team_size + threadIdx.x;
#pragma unroll
        for (int i = 0; i < keys_at_once; ++i) {
            const bool is_older = first + i * teams + team < position;
            keys[i] = is_older ? __ldcg(chunks_of(stage.keys) + start + i * threads) : uint4{};
            values[i] = is_older ? __ldcg(chunks_of(stage.values) + start + i * threads) : uint4{};
        }
    };
    fetch(0);
    if (head == static_cast<int>(blockIdx.x)) {  // the block's first
        prefetch_ahead(stage);
        link.wait();
    }
    if (team < 3) {
        const int place = team == 0 ? head : common.query_heads + (team - 1) * common.key_heads + key_head;
        newest[team][part] = link.read(chunks_of(stage.in) + place * team_size + part);
    }
    __syncthreads();

    const uint4 query = newest[0][part];
    const auto score_of = [&](const uint4& key) {
        return lane_sum<team_size>(dot(query, key)) / std::sqrt(static_cast<float>(head_size));
    };
    Partial partial{score_of(newest[1][part])};
    if (team == 0) {
        partial.add(partial.peak, newest[2][part]);
    }
    for (int first = 0;;) {
        float scores[keys_at_once];
        float peak = -INFINITY;
#pragma unroll
        for (int i = 0; i < keys_at_once; ++i) {
            const float score = score_of(keys[i]);
            scores[i] = first + i * teams + team < position ? score : -INFINITY;
            peak = fmaxf(peak, scores[i]);
        }
        partial.raise_peak(peak);
#pragma unroll
        for (int i = 0; i < keys_at_once; ++i) {
            partial.add(scores[i], values[i]);
        }
        first += keys_at_once * teams;
        if (first >= position) {
            break;
        }
        fetch(first);
    }
    merge_and_publish(partial, stage.out + head * head_size);
}

template <typename Link>
__device__ void attention(const Stage& stage, const Common& common, int position, Link& link) {
    if (static_cast<int>(blockIdx.x) >= common.query_heads) {
        prefetch_ahead(stage);
        link.wait();
    }
#pragma unroll 1
    for (int head = blockIdx.x; head < common.query_heads; head += gridDim.x) {
        attend_head(stage, common, position, head, link);
    }
}
