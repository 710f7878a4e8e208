#pragma once

#include <cuda_fp16.h>

// Launches c = a x b, with the sums in fp32. All three are row-major, in device memory:
//   a [m, k]    b [k, n]    c [m, n]
// Any size may be 0, and none need be a multiple of anything. Each array begins at a multiple of 16 bytes, as
// those from cudaMalloc do.
void matmul(int m, int n, int k, const __half* a, const __half* b, __half* c);
