#include <kit/ceil_div.hpp>

#include "matvec.hpp"

namespace {

constexpr int warps = 4;  // in a block

// A word holds two bf16s, and each is the upper half of a float.
__device__ float dot2(unsigned a, unsigned b) {
    return __uint_as_float(a << 16) * __uint_as_float(b << 16) +
           __uint_as_float(a & 0xffff0000) * __uint_as_float(b & 0xffff0000);
}

__device__ float dot8(uint4 a, uint4 b) {
    return dot2(a.x, b.x) + dot2(a.y, b.y) + dot2(a.z, b.z) + dot2(a.w, b.w);
}

// Lane 0 gets (w x)[row]. All 32 lanes must call it.
__device__ float row_times_x(Bf16Matrix w, size_t row, const bf16* x) {
    const bf16* weights = w.values + row * w.cols;
    const unsigned cols = w.cols;
    float sum = 0;
    if (cols % 8 == 0) {  // then every row begins at a multiple of 16 bytes
#pragma unroll 4
        for (unsigned i = threadIdx.x; i < cols / 8; i += 32) {
            sum += dot8(reinterpret_cast<const uint4*>(weights)[i], reinterpret_cast<const uint4*>(x)[i]);
        }
    } else {
        for (unsigned col = threadIdx.x; col < cols; col += 32) {
            sum += __bfloat162float(weights[col]) * __bfloat162float(x[col]);
        }
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    }
    return sum;
}

template <typename Out>
__global__ void matvec_kernel(Bf16Matrix w, const bf16* __restrict__ x, Out* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row < w.rows) {
        const float sum = row_times_x(w, row, x);
        if (threadIdx.x == 0) {
            y[row] = static_cast<Out>(sum);
        }
    }
}

__global__ void swiglu_kernel(Bf16Matrix gate, Bf16Matrix up, const bf16* __restrict__ x,
                              bf16* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row < gate.rows) {
        const float g = row_times_x(gate, row, x);
        const float u = row_times_x(up, row, x);
        if (threadIdx.x == 0) {
            y[row] = __float2bfloat16(g / (1 + expf(-g)) * u);
        }
    }
}

}  // namespace

void matvec(Bf16Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, warps), dim3(32, warps), 0, stream>>>(w, x, y);
    }
}

void matvec(Bf16Matrix w, const bf16* x, float* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, warps), dim3(32, warps), 0, stream>>>(w, x, y);
    }
}

void swiglu(Bf16Matrix gate, Bf16Matrix up, const bf16* x, bf16* y, cudaStream_t stream) {
    if (gate.rows > 0) {
        swiglu_kernel<<<kit::ceil_div(gate.rows, warps), dim3(32, warps), 0, stream>>>(gate, up, x, y);
    }
}
