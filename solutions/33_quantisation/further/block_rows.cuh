// The kernel of all steps: the threads of a block share a few rows.
//
// A step says how a code becomes a float. Its Unpack::at(word, i) is code i of a word as a float, give or
// take a constant, and Unpack::zero is what at() returns for a weight of 0.
#pragma once

#include <kit/ceil_div.hpp>

#include "quantised.hpp"

namespace block_rows {

constexpr int warps = 4;
constexpr int threads = 32 * warps;

// Adds one piece of each row, times its part of x, to that row's sum.
template <typename Unpack, int rows>
__device__ void add_pieces(Int4Matrix w, int first_row, int piece, const bf16* x, float (&sums)[rows]) {
    // All loads of weights start before the first is needed. Rows beyond the end repeat the last.
    unsigned words[rows][4];
    float scales[rows];
#pragma unroll
    for (int r = 0; r < rows; ++r) {
        const size_t at = static_cast<size_t>(min(first_row + r, w.rows - 1)) * w.pieces + piece;
        const uint4 codes = __ldcs(reinterpret_cast<const uint4*>(w.codes) + at);
        words[r][0] = codes.x;
        words[r][1] = codes.y;
        words[r][2] = codes.z;
        words[r][3] = codes.w;
        scales[r] = __bfloat162float(__ldg(w.scales + at));
    }

    // An element of x serves all rows as soon as it is a float, and then frees its register.
    float products[rows] = {};
    float sum_of_x = 0;
#pragma unroll
    for (int k = 0; k < 4; ++k) {
        const uint4 eight = reinterpret_cast<const uint4*>(x)[4 * piece + k];
        const unsigned pairs[] = {eight.x, eight.y, eight.z, eight.w};
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            const float factor = __uint_as_float(i % 2 == 0 ? pairs[i / 2] << 16 : pairs[i / 2] & 0xffff0000);
            sum_of_x += factor;
#pragma unroll
            for (int r = 0; r < rows; ++r) {
                products[r] += Unpack::at(words[r][k], i) * factor;
            }
        }
    }

#pragma unroll
    for (int r = 0; r < rows; ++r) {
        if constexpr (Unpack::zero != 0) {
            products[r] -= Unpack::zero * sum_of_x;
        }
        sums[r] += scales[r] * products[r];
    }
}

// Unless it must leave room for `blocks` blocks on a multiprocessor, the compiler takes far more registers.
template <typename Unpack, int rows, int blocks>
__global__ void __launch_bounds__(threads, blocks)
    kernel(Int4Matrix w, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int first_row = blockIdx.x * rows;
    const int thread = 32 * threadIdx.y + threadIdx.x;
    float sums[rows] = {};
    for (int piece = thread; piece < w.pieces; piece += threads) {
        add_pieces<Unpack>(w, first_row, piece, x, sums);
    }

    __shared__ float warp_sums[warps][rows];
#pragma unroll
    for (int r = 0; r < rows; ++r) {
        for (int distance = 16; distance > 0; distance /= 2) {
            sums[r] += __shfl_down_sync(0xffffffff, sums[r], distance);
        }
        if (threadIdx.x == 0) {
            warp_sums[threadIdx.y][r] = sums[r];
        }
    }
    __syncthreads();  // every warp has left its sums
    if (thread < rows && first_row + thread < w.rows) {
        float sum = 0;
        for (const auto& of_a_warp : warp_sums) {
            sum += of_a_warp[thread];
        }
        y[first_row + thread] = __float2bfloat16(sum);
    }
}

// The kernel takes whole pieces only, and leaves other rows to the lesson's.
template <typename Unpack, int rows, int blocks>
void launch(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    if (w.cols % Int4Matrix::piece_cols != 0) {
        matvec(w, x, y, stream);
    } else if (w.rows > 0) {
        kernel<Unpack, rows, blocks><<<kit::ceil_div(w.rows, rows), dim3(32, warps), 0, stream>>>(w, x, y);
    }
}

}  // namespace block_rows
