#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

using bf16 = __nv_bfloat16;

// A layer's weights, in device memory: a row for each output, and in it a column for each input.
struct Bf16Matrix {
    int rows;
    int cols;
    const bf16* values;  // row after row, with no gaps
};

// Each function puts its work into `stream`, and neither waits nor allocates. x has `cols` elements and y has
// `rows`; either number may be 0. Both arrays are in device memory, and y overlaps no input. x and the
// matrices begin at multiples of 16 bytes. Sums are made in floats, and rounded once at the end.

// y = w x. That is, y[row] is the sum over all columns of w[row][col] * x[col].
void matvec(Bf16Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void matvec(Bf16Matrix w, const bf16* x, float* y, cudaStream_t stream = nullptr);

// y[row] = silu((gate x)[row]) * (up x)[row], where silu(g) = g / (1 + exp(-g)). The matrices have one shape.
void swiglu(Bf16Matrix gate, Bf16Matrix up, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
