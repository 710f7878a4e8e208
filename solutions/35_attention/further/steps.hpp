// Versions of attention() for any card from sm_80 on. The second has one more idea than the first. They are
// made for heads of 128, and hand other sizes to the lesson's kernel.
#pragma once

#include "attention.hpp"

void attention_two_strips(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream);
void attention_lazy(const AttentionShape& shape, Mask mask, const __half* q, const __half* k, const __half* v,
                    __half* out, cudaStream_t stream);
