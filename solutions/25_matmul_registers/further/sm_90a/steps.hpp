// The steps for Hopper (compute capability 9.0) alone. Each is the lesson's matmul() with one more idea than
// the last, and needs `scratch`: scratch_floats(m, k) floats from cudaMalloc, whose contents do not matter.
// Shapes that are not made of whole tiles and slices go to step 3.
#pragma once

#include <cstddef>

inline std::size_t scratch_floats(int m, int k) {
    return static_cast<std::size_t>(m) * k;
}

void matmul_tma(int m, int n, int k, const float* a, const float* b, float* c, float* scratch);
void matmul_tall_patches(int m, int n, int k, const float* a, const float* b, float* c, float* scratch);
void matmul_last_wave(int m, int n, int k, const float* a, const float* b, float* c, float* scratch);
