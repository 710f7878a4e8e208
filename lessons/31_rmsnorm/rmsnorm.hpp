#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

using bf16 = __nv_bfloat16;

// Puts a kernel into `stream` that does this to each row:
//
//     residual = residual + x
//     out = residual / sqrt(mean(residual * residual) + epsilon) * weight
//
// x, residual and out are rows x cols, row after row, and weight has cols elements. All lie in device memory,
// may begin at any element of an allocation, and do not overlap. rows and cols may be 0, and epsilon is above
// 0. It never allocates, copies or waits, so a graph can capture it.
void add_rmsnorm(int rows, int cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                 bf16* out, cudaStream_t stream = nullptr);
