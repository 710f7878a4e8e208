#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cstdint>

using bf16 = __nv_bfloat16;

// Both matrices lie in device memory, row after row. A row is made of `pieces` pieces of 16 bytes, each
// aligned to 16 bytes. Where the columns do not fill a row's last piece, weights of 0 do.

// A weight is code * scale. Its code is a signed byte, and a whole row has one scale.
struct Int8Matrix {
    using Code = std::int8_t;
    using Scale = float;
    static constexpr int piece_cols = 16;

    int rows;
    int cols;
    int pieces;
    const Code* codes;    // [rows][pieces][16]
    const Scale* scales;  // [rows]
};

// A weight is (code - 8) * scale. Its code has four bits, and the 32 weights of a piece are a group with one
// scale. A byte holds an even column in its low four bits, and the next column in its high four.
struct Int4Matrix {
    using Code = std::uint8_t;
    using Scale = bf16;
    static constexpr int piece_cols = 32;

    int rows;
    int cols;
    int pieces;
    const Code* codes;    // [rows][pieces][16]
    const Scale* scales;  // [rows][pieces]
};

// Each function puts its work into `stream`, and neither waits nor allocates. x has `cols` elements and y has
// `rows`; either number may be 0. Both arrays are in device memory, and y overlaps no input. x begins at a
// multiple of 16 bytes, and is not padded. Sums are made in floats, and rounded once at the end.

// y = w x.
void matvec(Int8Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void matvec(Int8Matrix w, const bf16* x, float* y, cudaStream_t stream = nullptr);
void matvec(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void matvec(Int4Matrix w, const bf16* x, float* y, cudaStream_t stream = nullptr);

// y[row] = silu((gate x)[row]) * (up x)[row], as in lesson 32. The matrices have one shape.
void swiglu(Int8Matrix gate, Int8Matrix up, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
void swiglu(Int4Matrix gate, Int4Matrix up, const bf16* x, bf16* y, cudaStream_t stream = nullptr);
