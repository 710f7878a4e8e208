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

// A word holds two bf16s, and each is the upper half of a float.
template <int count>
__device__ void load_floats(const bf16* from, float (&floats)[count]) {
#pragma unroll
    for (int i = 0; i < count; i += 8) {
        const uint4 eight = *reinterpret_cast<const uint4*>(from + i);
        const unsigned words[] = {eight.x, eight.y, eight.z, eight.w};
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            floats[i + 2 * k] = __uint_as_float(words[k] << 16);
            floats[i + 2 * k + 1] = __uint_as_float(words[k] & 0xffff0000);
        }
    }
}

// The weights of a piece share their scale, so it multiplies their sum, once.
// __ldcs is a load which tells the caches that these bytes will not be needed again.
__device__ float piece_times(Int8Matrix w, size_t row, int piece, const float (&xs)[16]) {
    const uint4 codes = __ldcs(reinterpret_cast<const uint4*>(w.codes) + row * w.pieces + piece);
    const unsigned words[] = {codes.x, codes.y, codes.z, codes.w};
    float sum = 0;
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        sum += static_cast<std::int8_t>(words[i / 4] >> (i % 4 * 8)) * xs[i];
    }
    return sum * w.scales[row];
}

__device__ float piece_times(Int4Matrix w, size_t row, int piece, const float (&xs)[32]) {
    const uint4 codes = __ldcs(reinterpret_cast<const uint4*>(w.codes) + row * w.pieces + piece);
    const unsigned words[] = {codes.x, codes.y, codes.z, codes.w};
    float sum = 0;
#pragma unroll
    for (int i = 0; i < 32; ++i) {
        const int code = (words[i / 8] >> (i % 8 * 4)) & 15;
        sum += (code - 8) * xs[i];
    }
    return sum * __bfloat162float(w.scales[row * w.pieces + piece]);
}

// Lane 0 gets (a x)[a_row] and (b x)[b_row], for matrices of one shape. All 32 lanes must call it.
template <typename Matrix>
__device__ float2 two_rows_times_x(Matrix a, size_t a_row, Matrix b, size_t b_row, const bf16* x) {
    float2 sums{0, 0};
    const int whole_pieces = a.cols / Matrix::piece_cols;
    for (int piece = threadIdx.x; piece < whole_pieces; piece += 32) {
        float xs[Matrix::piece_cols];
        load_floats(x + piece * Matrix::piece_cols, xs);
        sums.x += piece_times(a, a_row, piece, xs);
        sums.y += piece_times(b, b_row, piece, xs);
    }
    // The rows are padded, but x is not. Fewer than 32 columns are left, so a lane takes one at most.
    const unsigned col = whole_pieces * Matrix::piece_cols + threadIdx.x;
    if (col < static_cast<unsigned>(a.cols)) {
        const float factor = __bfloat162float(x[col]);
        sums.x += weight_at(a, a_row, col) * factor;
        sums.y += weight_at(b, b_row, col) * factor;
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sums.x += __shfl_down_sync(0xffffffff, sums.x, distance);
        sums.y += __shfl_down_sync(0xffffffff, sums.y, distance);
    }
    return sums;
}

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
