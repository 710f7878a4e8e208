// Faster kernels for int4, each with the contract of matvec(). The lesson's further.md explains them.
#pragma once

#include "quantised.hpp"

void matvec_four_rows(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void matvec_no_conversions(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void matvec_eight_rows(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
