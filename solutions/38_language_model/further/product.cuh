// A matrix times a vector, with RMSNorm fused into its start and finish() into its end.
#pragma once

#include "finish.cuh"
#include "warp_dot.cuh"

// One copy for all kinds of product, which take turns in a persistent kernel.
static __shared__ uint4 input[most_cols / chunk_size];

// The weights that one thread has on their way at a time: `loads` chunks of each strand.
template <Kind kind, int loads>
class Batch {
public:
    static constexpr int span = 32 * loads;  // the chunks of a strand that a whole warp takes

    __device__ explicit Batch(const Stage& stage)
        : shift_(kind == Kind::add ? stage.cols / chunk_size / 2 : 0),
          length_(stage.cols / chunk_size - shift_) {}

    [[nodiscard]] __device__ int strand_length() const { return length_; }

    // `first` is the lane's own first chunk. __ldcs tells the caches that they need not keep a weight.
    __device__ void fetch(const Stage& stage, int job, int first) {
        const long long start = static_cast<long long>(first_row<kind>(job)) * stage.cols;
#pragma unroll
        for (int strand = 0; strand < 2; ++strand) {
            const uint4* own = chunks_of(stage.strands[strand] + start) + first;
#pragma unroll
            for (int i = 0; i < loads; ++i) {
                weights_[strand][i] = first + 32 * i < length_ ? __ldcs(own + 32 * i) : uint4{};
            }
        }
    }

    __device__ void add_to(WarpDot (&dots)[2], int first) const {
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            const int chunk = min(first + 32 * i, length_ - 1);  // past the end, the weights are 0
            dots[0].add(weights_[0][i], input[chunk]);
            dots[1].add(weights_[1][i], input[chunk + shift_]);
        }
    }

private:
    int shift_;   // how much further on in the input the second strand's factors lie
    int length_;  // of a strand. Both count chunks
    uint4 weights_[2][loads] = {};
};

template <typename Link>
__device__ void take_input(const Stage& stage, Link& link) {
    link.wait();
#pragma unroll 1
    for (int i = threadIdx.x; i < stage.cols / chunk_size; i += threads) {
        input[i] = link.read(chunks_of(stage.in) + i);
    }
    __syncthreads();
}

// RMSNorm multiplies each element by its gain, and all of them by one scale. The scale can as well come after
// the product, so it is returned, and one pass over the input is enough. A thread has at most one chunk.
template <typename Link>
__device__ float take_normed_input(const Stage& stage, float epsilon, Link& link) {
    __shared__ float squares[warps];
    const bool has_chunk = static_cast<int>(threadIdx.x) < stage.cols / chunk_size;
    const uint4 gains = has_chunk ? __ldcs(chunks_of(stage.gains) + threadIdx.x) : uint4{};
    link.wait();
    uint4 own{};
    if (has_chunk) {
        own = link.read(chunks_of(stage.in) + threadIdx.x);
        input[threadIdx.x] = times(own, gains);
    }
    WarpDot square;
    square.add(own, own);
    if (const float sum = square.total(); threadIdx.x % 32 == 0) {
        squares[threadIdx.x / 32] = sum;
    }
    __syncthreads();
    float total = 0;
#pragma unroll
    for (const float sum : squares) {
        total += sum;
    }
    return rsqrtf(__fdividef(total, static_cast<float>(stage.cols)) + epsilon);
}

template <Kind kind, typename Link>
__device__ void product(const Stage& stage, const Common& common, int position, Link& link) {
    const int lane = threadIdx.x % 32;
    // Neighbouring jobs go to different blocks, so that even a few hundred keep all multiprocessors loading.
    int job = threadIdx.x / 32 * gridDim.x + blockIdx.x;

    // The weights do not depend on the stage before, so the first of them set out ahead of the wait.
    Batch<kind, Link::loads> batch(stage);
    Operands operands{};
    if (job < stage.jobs) {
        batch.fetch(stage, job, lane);
        operands = fetch_operands<kind>(stage, common, job);
    }
    prefetch_ahead(stage);
    float scale = 1;
    if constexpr (kind == Kind::add) {
        take_input(stage, link);
    } else {
        scale = take_normed_input(stage, common.epsilon, link);
    }

    // One loop for all batches of all the warp's jobs. Two loops would take more registers.
    WarpDot dots[2];
#pragma unroll 1
    for (int first = 0; job < stage.jobs;) {
        batch.add_to(dots, first + lane);
        first += batch.span;
        if (first >= batch.strand_length()) {
            const float2 sums{dots[0].total() * scale, dots[1].total() * scale};
            if (lane == 0) {
                finish<kind>(stage, common, position, job, sums, operands);
            }
            job += warps * gridDim.x;
            if (job >= stage.jobs) {
                return;
            }
            first = 0;
            dots[0] = dots[1] = {};
            operands = fetch_operands<kind>(stage, common, job);
        }
        batch.fetch(stage, job, first + lane);
    }
}
