#include "matvec.hpp"

#include <kit/ceil_div.hpp>

namespace {

constexpr int warps = 4;  // in a block: threadIdx.y is the warp, and threadIdx.x the lane

// A word holds two bf16s, the first in its low half. Each is the upper half of a float, so moving its bits
// there does what __bfloat162float does.
__device__ float first(unsigned word) {
    return __uint_as_float(word << 16);
}

__device__ float second(unsigned word) {
    return __uint_as_float(word & 0xffff0000);
}

// A uint4 is four words. Like lesson 31's struct of eight, it arrives in one load.
__device__ float eight_products(uint4 a, uint4 b) {
    return first(a.x) * first(b.x) + second(a.x) * second(b.x) +  //
           first(a.y) * first(b.y) + second(a.y) * second(b.y) +  //
           first(a.z) * first(b.z) + second(a.z) * second(b.z) +  //
           first(a.w) * first(b.w) + second(a.w) * second(b.w);
}

// Lane 0 gets (w x)[row]. All 32 lanes must call it. `row` is a size_t, since row * cols may not fit an int.
__device__ float row_times_x(Bf16Matrix w, size_t row, const bf16* x) {
    const bf16* weights = w.values + row * w.cols;
    float sum = 0;
    if (w.cols % 8 == 0) {  // then every row begins at a multiple of 16 bytes
        const auto* wide_weights = reinterpret_cast<const uint4*>(weights);
        const auto* wide_x = reinterpret_cast<const uint4*>(x);
        for (int i = threadIdx.x; i < w.cols / 8; i += 32) {
            sum += eight_products(wide_weights[i], wide_x[i]);
        }
    } else {
        for (long long col = threadIdx.x; col < w.cols; col += 32) {
            sum += __bfloat162float(weights[col]) * __bfloat162float(x[col]);
        }
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    }
    return sum;
}

// A warp's lanes all have the same row, so they all reach the shuffles or none does.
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

template <typename Out>
void launch_matvec(Bf16Matrix w, const bf16* x, Out* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, warps), dim3(32, warps), 0, stream>>>(w, x, y);
    }
}

}  // namespace

void matvec(Bf16Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void matvec(Bf16Matrix w, const bf16* x, float* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void swiglu(Bf16Matrix gate, Bf16Matrix up, const bf16* x, bf16* y, cudaStream_t stream) {
    if (gate.rows > 0) {
        swiglu_kernel<<<kit::ceil_div(gate.rows, warps), dim3(32, warps), 0, stream>>>(gate, up, x, y);
    }
}
