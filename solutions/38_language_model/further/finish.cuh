// What is fused into the end of a product: one lane turns the two sums of a job into results.
#pragma once

#include "chunk.cuh"

constexpr int half_head = head_size / 2;

// The row of a job's first strand.
template <Kind kind>
__device__ int first_row(int job) {
    return kind == Kind::qkv ? 2 * job - job % half_head : job;
}

// What finish() needs from memory. It is fetched with the weights, so that nothing waits for it.
struct Operands {
    float2 turn;
    bf16 residual;
};

template <Kind kind>
__device__ Operands fetch_operands(const Stage& stage, const Common& common, int job) {
    Operands operands{};
    if constexpr (kind == Kind::qkv) {
        operands.turn = common.turns[job % half_head];
    } else if constexpr (kind == Kind::add) {
        operands.residual = __ldcg(stage.residual + job);
    }
    return operands;
}

__device__ inline void rope_and_append(const Stage& stage, const Common& common, int position, int job,
                                       float2 sums, float2 turn) {
    const int head = job / half_head - common.query_heads;  // negative for a query
    const bool is_value = head >= common.key_heads;
    if (!is_value) {
        sums = {sums.x * turn.x - sums.y * turn.y, sums.x * turn.y + sums.y * turn.x};
    }
    bf16* out = stage.out + first_row<Kind::qkv>(job);
    publish(out, sums.x);
    publish(out + half_head, sums.y);
    if (head >= 0) {
        const long long key_head = is_value ? head - common.key_heads : head;
        bf16* cache = is_value ? stage.values : stage.keys;
        bf16* place = cache + (key_head * common.capacity + position) * head_size + job % half_head;
        place[0] = __float2bfloat16(sums.x);
        place[half_head] = __float2bfloat16(sums.y);
    }
}

template <Kind kind>
__device__ void finish(const Stage& stage, const Common& common, int position, int job, float2 sums,
                       const Operands& operands) {
    if constexpr (kind == Kind::qkv) {
        rope_and_append(stage, common, position, job, sums, operands.turn);
    } else if constexpr (kind == Kind::add) {
        publish(stage.out + job, __bfloat162float(operands.residual) + sums.x + sums.y);
    } else if constexpr (kind == Kind::swiglu) {
        publish(stage.out + job, __fdividef(sums.x, 1 + __expf(-sums.x)) * sums.y);
    } else {
        common.logits[job] = sums.x;
        common.logits[job + common.vocabulary / 2] = sums.y;  // of an odd number, the middle one comes twice
    }
}
