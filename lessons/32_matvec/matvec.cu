// Lesson 32: a matrix times a vector. README.md, beside this file, explains the task.
// Check your work with: ./steps check 32

#include "matvec.hpp"

#include <kit/ceil_div.hpp>

namespace {

constexpr int threads = 128;

// (w x)[row], by one thread alone. `row` is a size_t, since row * cols may not fit an int.
__device__ float row_times_x(Bf16Matrix w, size_t row, const bf16* x) {
    // TODO: Let the 32 lanes of a warp share the row, and add up their sums.
    // TODO: For stage 3, load eight weights at once wherever the rows allow it.
    const bf16* weights = w.values + row * w.cols;
    float sum = 0;
    for (int col = 0; col < w.cols; ++col) {
        sum += __bfloat162float(weights[col]) * __bfloat162float(x[col]);
    }
    return sum;
}

// `Out` is bf16 or float.
template <typename Out>
__global__ void matvec_kernel(Bf16Matrix w, const bf16* __restrict__ x, Out* __restrict__ y) {
    // TODO: A row for each warp, and not for each thread.
    const int row = blockIdx.x * threads + threadIdx.x;
    if (row < w.rows) {
        y[row] = static_cast<Out>(row_times_x(w, row, x));
    }
}

template <typename Out>
void launch_matvec(Bf16Matrix w, const bf16* x, Out* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, threads), threads, 0, stream>>>(w, x, y);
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
    // TODO: For stage 4, launch one kernel that makes both sums of a row and combines them.
}
