// Chooses a token from a model's logits, without the host.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

// A token's weight is exp(logit / temperature). top_k and then top_p take tokens away, and one of the others
// is drawn, with a chance in proportion to its weight. Tokens with equal logits stay or go together, and
// those with the largest always stay.
struct Sampling {
    // 0 is greedy: the first token with the largest logit, whatever the other settings are.
    float temperature = 0;
    // A token stays if fewer than top_k have a larger logit. 0 keeps all.
    int top_k = 0;
    // A token stays if those with a larger logit have less than this share of the weight that top_k left.
    // 1 keeps all. Within about count / 2^32 + 10^-6 of the edge, rounding decides.
    float top_p = 1;
    std::uint64_t seed = 0;
};

inline void require_valid_sampling(int count, Sampling settings) {
    if (count < 1) {
        throw std::invalid_argument("there must be at least one token to choose from");
    }
    if (!std::isfinite(settings.temperature) || settings.temperature < 0) {
        throw std::invalid_argument("the temperature must be a finite number, 0 or more");
    }
    if (settings.top_k < 0) {
        throw std::invalid_argument("top-k must be 0 or more");
    }
    if (std::isnan(settings.top_p) || settings.top_p < 0 || settings.top_p > 1) {
        throw std::invalid_argument("top-p must be from 0 to 1");
    }
}

// How many bytes sample() needs as scratch memory, aligned as by cudaMalloc. They may hold anything.
std::size_t sample_scratch_bytes(int count);

// Sets *token to one of 0 to count - 1. A logit is finite, or -infinity to forbid its token. If all are
// forbidden, the token is 0. The same logits, settings and *draw give the same token, and another seed or
// *draw gives an independent one. Only kernels read *draw, so a captured graph serves every step.
// Every pointer is to device memory, and only scratch and *token are written. The work goes into `stream`:
// nothing is allocated, copied to the host or waited for. Throws as require_valid_sampling() does.
void sample(int count, const float* logits, Sampling settings, const int* draw, void* scratch, int* token,
            cudaStream_t stream = nullptr);
