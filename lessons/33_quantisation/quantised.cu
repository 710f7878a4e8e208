// Lesson 33: weights of 8 and 4 bits. README.md, beside this file, explains the task.
// Check your work with: ./steps check 33

#include "quantised.hpp"

#include <kit/ceil_div.hpp>

namespace {

constexpr int warps = 4;  // in a block

__device__ float weight_at(Int8Matrix w, size_t row, unsigned col) {
    return w.codes[row * w.pieces * 16 + col] * w.scales[row];
}

__device__ float weight_at(Int4Matrix w, size_t row, unsigned col) {
    const int byte = w.codes[row * w.pieces * 16 + col / 2];
    const int code = (col % 2 == 0 ? byte : byte >> 4) & 15;
    return (code - 8) * __bfloat162float(w.scales[row * w.pieces + col / 32]);
}

// TODO: For each format, a function that loads one piece of a row and multiplies it by its part of x.

// Lane 0 gets (a x)[a_row] and (b x)[b_row], for matrices of one shape. All 32 lanes must call it.
template <typename Matrix>
__device__ float2 two_rows_times_x(Matrix a, size_t a_row, Matrix b, size_t b_row, const bf16* x) {
    float2 sums{0, 0};
    // TODO: Let a lane take whole pieces, and load x once for both rows.
    for (int col = threadIdx.x; col < a.cols; col += 32) {
        sums.x += weight_at(a, a_row, col) * __bfloat162float(x[col]);
        sums.y += weight_at(b, b_row, col) * __bfloat162float(x[col]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sums.x += __shfl_down_sync(0xffffffff, sums.x, distance);
        sums.y += __shfl_down_sync(0xffffffff, sums.y, distance);
    }
    return sums;
}

// The rest is lesson 32 again, with two rows for each warp. It can stay as it is.

template <typename Matrix, typename Out>
__global__ void matvec_kernel(Matrix w, const bf16* __restrict__ x, Out* __restrict__ y) {
    const int row = 2 * (blockIdx.x * warps + threadIdx.y);
    if (row < w.rows) {
        const int next = min(row + 1, w.rows - 1);  // an odd row at the end is its own partner
        const float2 sums = two_rows_times_x(w, row, w, next, x);
        if (threadIdx.x == 0) {
            y[row] = static_cast<Out>(sums.x);
            y[next] = static_cast<Out>(sums.y);
        }
    }
}

template <typename Matrix>
__global__ void swiglu_kernel(Matrix gate, Matrix up, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row < gate.rows) {
        const float2 sums = two_rows_times_x(gate, row, up, row, x);
        if (threadIdx.x == 0) {
            y[row] = __float2bfloat16(sums.x / (1 + expf(-sums.x)) * sums.y);
        }
    }
}

template <typename Matrix, typename Out>
void launch_matvec(Matrix w, const bf16* x, Out* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, 2 * warps), dim3(32, warps), 0, stream>>>(w, x, y);
    }
}

template <typename Matrix>
void launch_swiglu(Matrix gate, Matrix up, const bf16* x, bf16* y, cudaStream_t stream) {
    if (gate.rows > 0) {
        swiglu_kernel<<<kit::ceil_div(gate.rows, warps), dim3(32, warps), 0, stream>>>(gate, up, x, y);
    }
}

}  // namespace

void matvec(Int8Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void matvec(Int8Matrix w, const bf16* x, float* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void swiglu(Int8Matrix gate, Int8Matrix up, const bf16* x, bf16* y, cudaStream_t stream) {
    launch_swiglu(gate, up, x, y, stream);
}

void matvec(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void matvec(Int4Matrix w, const bf16* x, float* y, cudaStream_t stream) {
    launch_matvec(w, x, y, stream);
}

void swiglu(Int4Matrix gate, Int4Matrix up, const bf16* x, bf16* y, cudaStream_t stream) {
    launch_swiglu(gate, up, x, y, stream);
}
