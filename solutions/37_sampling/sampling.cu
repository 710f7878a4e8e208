#include <algorithm>
#include <cfloat>

#include <kit/ceil_div.hpp>

#include "chance.cuh"
#include "sampling.hpp"
#include "select.cuh"

namespace {

// A score and its token in one number, so that one max() finds both. The score's key is the upper half. The
// lower half is the token with its bits flipped, so in a tie the earlier token has the larger bid.
using Bid = unsigned long long;

__device__ Bid bid_of(float score, unsigned token) {
    return Bid{key_of(score)} << 32 | ~token;
}

__device__ Bid best_in_block(Bid bid) {
    return across_block(bid, Bid{0}, [](Bid a, Bid b) { return max(a, b); });
}

constexpr int most_blocks = 256;

struct Scratch {
    Bid best[most_blocks];  // of each block
    float largest;          // logit
    float cutoff;           // the lowest logit that stays
};

// The highest cutoff, from `lowest` up, at which the logits that stay weigh `goal` or more. Each pass finds 8
// more bits of its key. Weights are whole numbers, so the order of the atomics cannot change a sum.
template <typename Weigh>
__device__ float radix_select(int count, const float* logits, float lowest, unsigned goal, Weigh weigh) {
    __shared__ unsigned bins[256];
    unsigned found = 0;
#pragma unroll 1
    for (int shift = 24; shift >= 0; shift -= 8) {
        for (unsigned bin = threadIdx.x; bin < 256; bin += blockDim.x) {
            bins[bin] = 0;
        }
        __syncthreads();
        for_each_logit(count, logits, lowest, [&](float logit) {
            const unsigned digits = key_of(logit) >> shift;
            if (digits / 256 == found) {
                atomicAdd(&bins[digits % 256], weigh(logit));
            }
        });
        const FoundBin next = find_bin(bins, goal);
        found = found * 256 + next.bin;
        goal -= next.above;
        lowest = fmaxf(lowest, float_of(found << shift));
    }
    return lowest;
}

// One block finds the largest logit, and which tokens stay.
__global__ void __launch_bounds__(1024)
    find_cutoff(int count, const float* logits, Sampling settings, Scratch* scratch) {
    float largest = -FLT_MAX;
    for_each_logit(count, logits, -INFINITY, [&](float logit) { largest = fmaxf(largest, logit); });
    largest = across_block(largest, -FLT_MAX, [](float a, float b) { return fmaxf(a, b); });

    float cutoff = -INFINITY;
    if (settings.top_k > 0) {
        cutoff = radix_select(count, logits, cutoff, settings.top_k, [](float) { return 1U; });
    }
    if (settings.top_p < 1) {
        const float sharpness = fminf(1 / settings.temperature, FLT_MAX);  // 0 times infinity would be NaN
        const auto weight_of = [=](float logit) { return expf((logit - largest) * sharpness); };
        float total = 0;
        for_each_logit(count, logits, cutoff, [&](float logit) { total += weight_of(logit); });
        total = across_block(total, 0.0f, [](float a, float b) { return a + b; });
        // All shares together make 2^31, written 0x1p31f. The largest logit weighs 1, so the total is below
        // that only if all tokens are forbidden.
        const float scale = 0x1p31f / fmaxf(total, 1);
        const unsigned goal = max(__float2uint_ru(settings.top_p * 0x1p31f), 1U);
        cutoff = radix_select(count, logits, cutoff, goal,
                              [=](float logit) { return __float2uint_rn(weight_of(logit) * scale); });
    }
    if (threadIdx.x == 0) {
        scratch->largest = largest;
        scratch->cutoff = cutoff;
    }
}

// Each block finds the best bid among its tokens.
template <bool greedy>
__global__ void make_bids(unsigned count, const float* __restrict__ logits, Sampling settings,
                          const int* draw, Scratch* scratch) {
    Bid best = 0;
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        float score = logits[i];
        if constexpr (!greedy) {
            if (score < scratch->cutoff) {
                continue;
            }
            // -logf(u) would do. But a winner's u is then close to 1, where floats are coarse. 1 - u is just
            // as random, and log1pf(-u) takes its logarithm with no digits lost.
            const float wait = -log1pf(-uniform(settings.seed, *draw, i));
            score = (score - scratch->largest) / settings.temperature - logf(wait);
        }
        best = max(best, bid_of(score, i));
    }
    best = best_in_block(best);
    if (threadIdx.x == 0) {
        scratch->best[blockIdx.x] = best;
    }
}

__global__ void pick_winner(unsigned blocks, const Scratch* scratch, int* token) {
    const Bid best = best_in_block(threadIdx.x < blocks ? scratch->best[threadIdx.x] : 0);
    if (threadIdx.x == 0) {
        *token = static_cast<int>(~static_cast<unsigned>(best));
    }
}

// A thread for each item, in whole warps, up to a limit.
int threads_for(int items, int limit) {
    return 32 * kit::ceil_div(std::min(items, limit), 32);
}

}  // namespace

size_t sample_scratch_bytes(int /*count*/) {
    return sizeof(Scratch);
}

void sample(int count, const float* logits, Sampling settings, const int* draw, void* scratch, int* token,
            cudaStream_t stream) {
    require_valid_sampling(count, settings);
    auto* notes = static_cast<Scratch*>(scratch);
    const int threads = threads_for(count, 256);
    const int blocks = std::min(kit::ceil_div(count, threads), most_blocks);
    if (settings.temperature == 0) {
        make_bids<true><<<blocks, threads, 0, stream>>>(count, logits, settings, draw, notes);
    } else {
        find_cutoff<<<1, threads_for(count, 1024), 0, stream>>>(count, logits, settings, notes);
        make_bids<false><<<blocks, threads, 0, stream>>>(count, logits, settings, draw, notes);
    }
    pick_winner<<<1, threads_for(blocks, most_blocks), 0, stream>>>(blocks, notes, token);
}
