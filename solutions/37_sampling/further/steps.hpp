// The lesson's sample(), which first makes a shortlist of the tokens that top-k may keep. It draws the same
// tokens.
#pragma once

#include "sampling.hpp"

std::size_t shortlist_scratch_bytes(int count);

void sample_from_shortlist(int count, const float* logits, Sampling settings, const int* draw, void* scratch,
                           int* token, cudaStream_t stream = nullptr);
