// A thread's results: Rows x 8 of them, as squares of 4 x 4. A block makes 128 x 128.
#pragma once

#include <cstddef>

#include "inputs.cuh"

template <int Rows>
class Patch {
public:
    static constexpr int columns = 8;
    static constexpr int threads = tile_side * tile_side / (Rows * columns);

    // The warps stand in rows of two, and a warp's lanes in 8 columns of 4. Of the numberings that were
    // timed, down the columns was the fastest.
    __device__ Patch() {
        const int warp = static_cast<int>(threadIdx.x) / 32;
        const int lane = static_cast<int>(threadIdx.x) % 32;
        row_ = (warp / 2 * 4 + lane % 4) * 4;
        column_ = (warp % 2 * 8 + lane / 4) * 4;
    }

    // As in step 3, one set of factors is read while the other is multiplied. Only 1024 multiply-adds are
    // unrolled, which is 16 KiB of code: half as many and twice as many were slower.
    __device__ void add_slice(const Slice& slice) {
        constexpr int unrolled = 1024 / (Rows * columns);
        const float* a = &slice.a[0][row_];
        const float* b = &slice.b[0][column_];
        Factors factors[2];
        read(a, b, factors[0]);
#pragma unroll 1
        for (int done = 0; done < slice_depth; done += unrolled) {
#pragma unroll
            for (int term = 0; term < unrolled; ++term) {
                a += tile_side;
                b += tile_side;
                read(a, b, factors[(term + 1) % 2]);
                add_products(factors[term % 2]);
            }
        }
    }

    // Calls write(to, four sums) for each float4 of c that is this thread's.
    template <typename Write>
    __device__ void write_out(Corner tile, int n, float* c, Write write) const {
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
            const std::size_t row = tile.row + row_ + i / 4 * square_rows_apart + i % 4;
#pragma unroll
            for (int j = 0; j < columns; j += 4) {
                float* to = &c[row * n + tile.column + column_ + j / 4 * square_columns_apart];
                // A float4 must lie in four neighbouring registers. Adding 0 puts a copy there, and so leaves
                // the compiler free to keep each sum in the register bank that suits the multiplications.
                const float* sums = &sums_[i][j];
                write(reinterpret_cast<float4*>(to),
                      float4{sums[0] + 0.0F, sums[1] + 0.0F, sums[2] + 0.0F, sums[3] + 0.0F});
            }
        }
    }

    __device__ void store(Corner tile, int n, float* c) const {
        write_out(tile, n, c, [](float4* to, float4 sums) { *to = sums; });
    }

private:
    static constexpr int square_rows_apart = tile_side / (Rows / 4);
    static constexpr int square_columns_apart = tile_side / (columns / 4);

    struct alignas(16) Factors {
        float a[Rows];
        float b[columns];
    };

    __device__ static void copy_four(float& to, const float& from) {
        reinterpret_cast<float4&>(to) = reinterpret_cast<const float4&>(from);
    }

    __device__ static void read(const float* a, const float* b, Factors& factors) {
#pragma unroll
        for (int i = 0; i < Rows; i += 4) {
            copy_four(factors.a[i], a[i / 4 * square_rows_apart]);
        }
#pragma unroll
        for (int j = 0; j < columns; j += 4) {
            copy_four(factors.b[j], b[j / 4 * square_columns_apart]);
        }
    }

    // To and fro, as in step 1.
    __device__ void add_products(const Factors& factors) {
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
#pragma unroll
            for (int step = 0; step < columns; ++step) {
                const int j = i % 2 == 0 ? step : columns - 1 - step;
                sums_[i][j] += factors.a[i] * factors.b[j];
            }
        }
    }

    int row_;
    int column_;
    float sums_[Rows][columns] = {};
};
