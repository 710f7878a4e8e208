// Versions of attention() for Hopper (compute capability 9.0) alone. Each has one more idea than the last.
// They are made for heads of 128, and hand other sizes to the lesson's kernel.
#pragma once

#include "attention.hpp"

void attention_specialised(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                           const __half* v, __half* out, cudaStream_t stream);
void attention_overlapped(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream);
void attention_persistent(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                          const __half* v, __half* out, cudaStream_t stream);
void attention_persistent_lazy(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                               const __half* v, __half* out, cudaStream_t stream);
void attention_held_queries(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                            const __half* v, __half* out, cudaStream_t stream);
