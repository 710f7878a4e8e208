// Who computes what, in steps 1 to 3. A block makes 128 x 128 results, each of its eight warps a patch of
// 64 x 32, and each thread 8 x 8 of them, as four squares of 4 x 4.
#pragma once

#include <cstddef>
#include <cstdint>

#include <kit/error.hpp>

#include "matmul.hpp"

constexpr int tile_side = 128;
constexpr int slice_depth = 16;
constexpr int threads = 256;

// The lanes of a warp stand in 8 rows of 4.
constexpr int lanes_down = 8;
constexpr int lanes_across = 4;

// Sixteen columns of the block's rows of a, and sixteen rows of its columns of b.
struct alignas(16) Slice {
    float a[slice_depth]
           [tile_side + 4];  // transposed; the padding spreads the transposing writes over all banks
    float b[slice_depth][tile_side];
};

// What a thread needs for one position along k.
struct alignas(16) Factors {
    float a[8];
    float b[8];
};

__device__ inline float4& quad_at(float& first) {
    return reinterpret_cast<float4&>(first);
}
__device__ inline const float4& quad_at(const float& first) {
    return reinterpret_cast<const float4&>(first);
}

// A thread's results.
class ThreadTile {
public:
    __device__ ThreadTile() {
        const int warp = static_cast<int>(threadIdx.x) / 32;
        const int lane = static_cast<int>(threadIdx.x) % 32;
        row_ = warp / 4 * 64 + lane / lanes_across * 4;
        column_ = warp % 4 * 32 + lane % lanes_across * 4;
    }

    // Each of the four reads asks for 128 or 64 neighbouring bytes in the whole warp: no bank conflicts.
    __device__ void read(const Slice& slice, int depth, Factors& factors) const {
#pragma unroll
        for (int i = 0; i < 8; i += 4) {
            quad_at(factors.a[i]) = quad_at(slice.a[depth][row_ + i * lanes_down]);
        }
#pragma unroll
        for (int j = 0; j < 8; j += 4) {
            quad_at(factors.b[j]) = quad_at(slice.b[depth][column_ + j * lanes_across]);
        }
    }

    // Goes to and fro, so that each multiplication shares a factor with the last. The GPU keeps that one at
    // hand, and need not read its register again.
    __device__ void add_products(const Factors& factors) {
#pragma unroll
        for (int j = 0; j < 8; ++j) {
#pragma unroll
            for (int step = 0; step < 8; ++step) {
                const int i = j % 2 == 0 ? step : 7 - step;
                sums_[i][j] += factors.a[i] * factors.b[j];
            }
        }
    }

    __device__ void add_slice(const Slice& slice) {
#pragma unroll
        for (int depth = 0; depth < slice_depth; ++depth) {
            Factors factors;
            read(slice, depth, factors);
            add_products(factors);
        }
    }

    __device__ void store(int n, float* c) const {
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            const std::size_t row = blockIdx.y * tile_side + row_ + i / 4 * 4 * lanes_down + i % 4;
#pragma unroll
            for (int j = 0; j < 8; j += 4) {
                quad_at(c[row * n + blockIdx.x * tile_side + column_ + j * lanes_across]) = {
                    sums_[i][j], sums_[i][j + 1], sums_[i][j + 2], sums_[i][j + 3]};
            }
        }
    }

private:
    int row_;
    int column_;
    float sums_[8][8] = {};
};

// A thread's share in filling slices, one after another along k.
class Loader {
public:
    __device__ Loader(int n, int k, const float* a, const float* b)
        : n_(n),
          k_(k),
          a_(a + static_cast<std::size_t>(blockIdx.y * tile_side + a_row()) * k + a_depth()),
          b_(b + static_cast<std::size_t>(b_depth()) * n + blockIdx.x * tile_side + b_column()) {}

    // Calls copy(to, from) for eight floats of a, and for two float4 of b.
    template <typename Copy>
    __device__ void fill(Slice& slice, Copy copy) {
#pragma unroll
        for (int row = 0; row < tile_side; row += threads / 8) {
#pragma unroll
            for (int depth = 0; depth < slice_depth; depth += 8) {
                copy(slice.a[a_depth() + depth][a_row() + row],
                     a_[static_cast<std::size_t>(row) * k_ + depth]);
            }
        }
#pragma unroll
        for (int depth = 0; depth < slice_depth; depth += threads / 32) {
            copy(quad_at(slice.b[b_depth() + depth][b_column()]),
                 quad_at(b_[static_cast<std::size_t>(depth) * n_]));
        }
        a_ += slice_depth;
        b_ += static_cast<std::size_t>(slice_depth) * n_;
    }

private:
    // Eight neighbouring threads read one sector of a, and a warp reads one row of b.
    __device__ static int a_row() { return static_cast<int>(threadIdx.x) / 8; }
    __device__ static int a_depth() { return static_cast<int>(threadIdx.x) % 8; }
    __device__ static int b_depth() { return static_cast<int>(threadIdx.x) / 32; }
    __device__ static int b_column() { return static_cast<int>(threadIdx.x) % 32 * 4; }

    int n_;
    int k_;
    const float* a_;
    const float* b_;
};

using Kernel = void (*)(int n, int k, const float* a, const float* b, float* c);

// The kernels have no guards, so they get only shapes that need none.
inline void launch_or_fall_back(Kernel kernel, int m, int n, int k, const float* a, const float* b,
                                float* c) {
    constexpr int most_grid_rows = 65535;
    const auto whole = [](int length, int piece) { return length > 0 && length % piece == 0; };
    const bool aligned =
        (reinterpret_cast<std::uintptr_t>(b) | reinterpret_cast<std::uintptr_t>(c)) % 16 == 0;
    if (whole(m, tile_side) && whole(n, tile_side) && whole(k, slice_depth) && aligned &&
        m / tile_side <= most_grid_rows) {
        kernel<<<dim3(n / tile_side, m / tile_side), threads>>>(n, k, a, b, c);
        CUDA_CHECK(cudaGetLastError());
    } else {
        matmul(m, n, k, a, b, c);
    }
}
