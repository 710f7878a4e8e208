// Lesson 37: temperature, top-k and top-p on the device. README.md, beside this file, explains the task.
// Check your work with: ./steps check 37

#include <algorithm>
#include <cfloat>

#include <kit/ceil_div.hpp>

#include "chance.cuh"  // uniform(seed, draw, token)
#include "sampling.hpp"
#include "select.cuh"  // key_of(), float_of(), for_each_logit(), across_block() and find_bin()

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

// One block finds the largest logit, and which tokens stay.
__global__ void __launch_bounds__(1024)
    find_cutoff(int count, const float* logits, Sampling settings, Scratch* scratch) {
    float largest = -FLT_MAX;
    for_each_logit(count, logits, -INFINITY, [&](float logit) { largest = fmaxf(largest, logit); });
    largest = across_block(largest, -FLT_MAX, [](float a, float b) { return fmaxf(a, b); });

    float cutoff = -INFINITY;
    if (settings.top_k > 0) {
        // TODO: Stage 3. Find the k-th largest logit, 8 bits of its key in each pass.
    }
    if (settings.top_p < 1) {
        // TODO: Stage 4. The same search can raise the cutoff. What do its bins add up now?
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
            // TODO: Stage 2. Apply the temperature, and add this token's noise.
            // TODO: Stage 3. A token below the cutoff makes no bid.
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
