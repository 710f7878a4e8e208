#pragma once

#include "attention.hpp"

// The same as attention(), on the ordinary cores. It is slow, but takes heads of any size.
void plain_attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                     const __half* v, __half* out, cudaStream_t stream = nullptr);
