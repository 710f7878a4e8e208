#pragma once

#include <cuda_runtime.h>

constexpr int digit_bits = 8;
constexpr int radix = 1 << digit_bits;  // how many values a digit can have

// The digit whose lowest bit is bit `shift` of the key.
__host__ __device__ inline int digit_of(unsigned key, int shift) {
    return static_cast<int>((key >> shift) % radix);
}

// How many ints of working space a sort of n keys is given. That is room for three tables with `radix` ints
// for each tile, if a tile has 1,024 keys or more.
constexpr int sort_scratch_ints(int n) {
    return 3 * radix * (n / 1024 + 8);
}

// Both functions only launch kernels: the caller waits for the result. n is from 0 to 2,000,000,000.
// The arrays are in device memory, are aligned as by cudaMalloc, and do not overlap. in is left as it was.
// scratch has sort_scratch_ints(n) elements that hold nothing in particular, and the others have n.

// Writes the keys of in to out, in the order of digit_of(key, shift). Keys with the same digit keep the order
// that they had. shift is 0, 8, 16 or 24.
void sort_by_digit(int n, int shift, const unsigned* in, unsigned* out, int* scratch);

// Writes the keys of in to out, from the smallest to the largest. spare is working space too.
void radix_sort(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch);
