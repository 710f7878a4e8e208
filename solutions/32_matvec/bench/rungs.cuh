// The benchmark's step on the way to the solution: a warp a row, with one weight a load.
#pragma once

#include <kit/ceil_div.hpp>

#include "matvec.hpp"

namespace rungs {

constexpr int warps = 4;

static __global__ void narrow(Bf16Matrix w, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row >= w.rows) {
        return;
    }
    const bf16* weights = w.values + static_cast<size_t>(row) * w.cols;
    float sum = 0;
    for (int i = threadIdx.x; i < w.cols; i += 32) {
        sum += __bfloat162float(weights[i]) * __bfloat162float(x[i]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    }
    if (threadIdx.x == 0) {
        y[row] = __float2bfloat16(sum);
    }
}

inline void launch_narrow(Bf16Matrix w, const bf16* x, bf16* y) {
    narrow<<<kit::ceil_div(w.rows, warps), dim3(32, warps)>>>(w, x, y);
}

}  // namespace rungs
