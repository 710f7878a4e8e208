#include "quantised.hpp"

#include <kit/ceil_div.hpp>

namespace {

constexpr int warps = 4;  // in a block

// Byte k of a word, less `offset`. A float from 2^23 on counts in whole steps, so its lowest byte is the
// byte.
__device__ float byte_less(unsigned word, int k, float offset) {
    return __uint_as_float(__byte_perm(word, 0x4b000000, 0x7440 + k)) - (0x1p23F + offset);
}

__device__ float piece_times_x(Int8Matrix w, size_t row, int piece, const float* xs) {
    const uint4 codes = reinterpret_cast<const uint4*>(w.codes)[row * w.pieces + piece];
    const unsigned words[] = {codes.x, codes.y, codes.z, codes.w};
    float sum = 0;
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        sum += byte_less(words[i / 4] ^ 0x80808080, i % 4, 128) * xs[i];
    }
    return sum * w.scales[row];
}

__device__ float piece_times_x(Int4Matrix w, size_t row, int piece, const float* xs) {
    const uint4 codes = reinterpret_cast<const uint4*>(w.codes)[row * w.pieces + piece];
    const unsigned words[] = {codes.x, codes.y, codes.z, codes.w};
    float sum = 0;
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        sum += byte_less(words[i / 4] & 0x0f0f0f0f, i % 4, 8) * xs[2 * i];
        sum += byte_less(words[i / 4] >> 4 & 0x0f0f0f0f, i % 4, 8) * xs[2 * i + 1];
    }
    return sum * __bfloat162float(w.scales[row * w.pieces + piece]);
}

template <int count>
__device__ void load_x(const bf16* x, int left, float (&xs)[count]) {
    if (left >= count) {
#pragma unroll
        for (int i = 0; i < count; i += 8) {
            const uint4 eight = *reinterpret_cast<const uint4*>(x + i);
            const unsigned words[] = {eight.x, eight.y, eight.z, eight.w};
#pragma unroll
            for (int k = 0; k < 4; ++k) {
                xs[i + 2 * k] = __uint_as_float(words[k] << 16);
                xs[i + 2 * k + 1] = __uint_as_float(words[k] & 0xffff0000);
            }
        }
    } else {
#pragma unroll
        for (int i = 0; i < count; ++i) {
            xs[i] = i < left ? __bfloat162float(x[i]) : 0;
        }
    }
}

template <typename Matrix>
__device__ float row_times_x(Matrix w, int row, const bf16* x) {
    float sum = 0;
    for (int piece = threadIdx.x; piece < w.pieces; piece += 32) {
        float xs[Matrix::piece_cols];
        load_x(x + piece * Matrix::piece_cols, w.cols - piece * Matrix::piece_cols, xs);
        sum += piece_times_x(w, row, piece, xs);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    }
    return sum;
}

template <typename Matrix, typename Out>
__global__ void matvec_kernel(Matrix w, const bf16* __restrict__ x, Out* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row < w.rows) {
        const float sum = row_times_x(w, row, x);
        if (threadIdx.x == 0) {
            y[row] = static_cast<Out>(sum);
        }
    }
}

template <typename Matrix>
__global__ void swiglu_kernel(Matrix gate, Matrix up, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int row = blockIdx.x * warps + threadIdx.y;
    if (row < gate.rows) {
        const float g = row_times_x(gate, row, x);
        const float u = row_times_x(up, row, x);
        if (threadIdx.x == 0) {
            y[row] = __float2bfloat16(g / (1 + expf(-g)) * u);
        }
    }
}

template <typename Matrix, typename Out>
void launch_matvec(Matrix w, const bf16* x, Out* y, cudaStream_t stream) {
    if (w.rows > 0) {
        matvec_kernel<<<kit::ceil_div(w.rows, warps), dim3(32, warps), 0, stream>>>(w, x, y);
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
