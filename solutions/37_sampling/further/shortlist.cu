// Many blocks rule out most tokens by a rough cutoff. One block then searches only the rest.
#include <algorithm>
#include <cfloat>

#include <kit/ceil_div.hpp>

#include "chance.cuh"
#include "select.cuh"
#include "steps.hpp"

namespace {

constexpr int threads = 256;
constexpr int most_blocks = threads;  // so that a thread can take each block's maximum

using Whole = unsigned long long;

struct Notes {
    float maxima[most_blocks];
    float largest;
    int listed;
};

struct Scratch {
    Notes* notes;
    float* logits;  // of the listed tokens
    unsigned* tokens;
};

__device__ float max_in_block(float x) {
    return across_block(x, -FLT_MAX, [](float a, float b) { return fmaxf(a, b); });
}

// A vocabulary's common tokens stand together. So the blocks take turns at sectors of 8 logits, and each gets
// some of them.
__global__ void find_maxima(unsigned count, const float* __restrict__ logits, Notes* notes) {
    float largest = -FLT_MAX;
    const unsigned first = (threadIdx.x / 8 * gridDim.x + blockIdx.x) * 8 + threadIdx.x % 8;
    for (unsigned i = first; i < count; i += gridDim.x * threads) {
        largest = fmaxf(largest, logits[i]);
    }
    largest = max_in_block(largest);
    if (threadIdx.x == 0) {
        notes->maxima[blockIdx.x] = largest;
    }
    if (threadIdx.x == 0 && blockIdx.x == 0) {
        notes->listed = 0;
    }
}

// Every block works out the same rough cutoff, which spares a launch.
__global__ void make_list(unsigned count, const float* __restrict__ logits, int top_k, Scratch scratch) {
    __shared__ float maxima[most_blocks];
    const float own = threadIdx.x < gridDim.x ? scratch.notes->maxima[threadIdx.x] : -FLT_MAX;
    maxima[threadIdx.x] = own;
    __syncthreads();
    // If k blocks have a logit this large, the k-th largest of all is no smaller.
    int as_large = 0;
    for (const float other : maxima) {
        as_large += other >= own ? 1 : 0;
    }
    const float rough = max_in_block(as_large >= top_k ? own : -FLT_MAX);

    for (unsigned i = blockIdx.x * threads + threadIdx.x; i < count; i += gridDim.x * threads) {
        if (const float logit = logits[i]; logit >= rough) {
            const int slot = atomicAdd(&scratch.notes->listed, 1);
            scratch.logits[slot] = logit;
            scratch.tokens[slot] = i;
        }
    }
    if (blockIdx.x == 0) {
        const float largest = max_in_block(own);
        if (threadIdx.x == 0) {
            scratch.notes->largest = largest;
        }
    }
}

// The lesson's search, unchanged.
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

__global__ void choose(Sampling settings, const int* draw, Scratch scratch, int* token) {
    const int listed = scratch.notes->listed;
    const float largest = scratch.notes->largest;
    const int number = *draw;
    float cutoff = radix_select(listed, scratch.logits, -INFINITY, settings.top_k, [](float) { return 1U; });
    if (settings.top_p < 1) {
        const float sharpness = fminf(1 / settings.temperature, FLT_MAX);
        const auto weigh = [=](float logit) { return expf((logit - largest) * sharpness); };
        // The list comes in any order, so the total is added up in whole steps too, of 2^-32.
        Whole own = 0;
        for_each_logit(listed, scratch.logits, cutoff,
                       [&](float logit) { own += __float2ull_rn(weigh(logit) * 0x1p32f); });
        const Whole steps = across_block(own, Whole{0}, [](Whole a, Whole b) { return a + b; });
        const float total = static_cast<float>(steps) * 0x1p-32f;
        const float scale = 0x1p31f / fmaxf(total, 1);
        const unsigned goal = max(__float2uint_ru(settings.top_p * 0x1p31f), 1U);
        cutoff = radix_select(listed, scratch.logits, cutoff, goal,
                              [=](float logit) { return __float2uint_rn(weigh(logit) * scale); });
    }

    // The lesson's bids: a score and its token in one number. Token 0 wins if all are forbidden.
    Whole best = Whole{key_of(-INFINITY)} << 32 | ~0U;
    for (unsigned slot = threadIdx.x; slot < static_cast<unsigned>(listed); slot += blockDim.x) {
        if (const float logit = scratch.logits[slot]; logit >= cutoff) {
            const unsigned candidate = scratch.tokens[slot];
            const float wait = -log1pf(-uniform(settings.seed, number, candidate));
            const float score = (logit - largest) / settings.temperature - logf(wait);
            best = max(best, Whole{key_of(score)} << 32 | ~candidate);
        }
    }
    best = across_block(best, Whole{0}, [](Whole a, Whole b) { return max(a, b); });
    if (threadIdx.x == 0) {
        *token = static_cast<int>(~static_cast<unsigned>(best));
    }
}

}  // namespace

// If all logits are equal, all are listed.
size_t shortlist_scratch_bytes(int count) {
    return std::max(sample_scratch_bytes(count), sizeof(Notes) + count * (sizeof(float) + sizeof(unsigned)));
}

void sample_from_shortlist(int count, const float* logits, Sampling settings, const int* draw, void* scratch,
                           int* token, cudaStream_t stream) {
    require_valid_sampling(count, settings);
    const int blocks = std::min(kit::ceil_div(count, threads), most_blocks);
    // The rough cutoff needs a top-k, and as many maxima.
    if (settings.temperature == 0 || settings.top_k == 0 || settings.top_k > blocks) {
        sample(count, logits, settings, draw, scratch, token, stream);
        return;
    }
    auto* notes = static_cast<Notes*>(scratch);
    auto* list = reinterpret_cast<float*>(notes + 1);
    const Scratch parts{notes, list, reinterpret_cast<unsigned*>(list + count)};
    find_maxima<<<blocks, threads, 0, stream>>>(count, logits, notes);
    make_list<<<blocks, threads, 0, stream>>>(count, logits, settings.top_k, parts);
    choose<<<1, threads, 0, stream>>>(settings, draw, parts, token);
}
