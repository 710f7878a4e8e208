// The kernel as it stands after each of the lesson's four stages.
#pragma once

#include "launch.cuh"

namespace rungs {

template <int Stage, int Rows, int Columns>
struct Slice {
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    __half elements[Rows][Columns];

    __device__ __half* at(unsigned row, unsigned column) {
        return &elements[row][Stage >= 3 ? column ^ (row % 8 * 8) : column];
    }
};

template <int Stage>
struct alignas(16) Slices {
    Slice<Stage, tile, depth> a;
    Slice<Stage, depth, tile> b;
};

template <int Stage>
constexpr int buffers = Stage >= 4 ? 3 : 1;

// The square of 16 x 16 at (top, left), as one fragment of a, or as two of b.
template <int Stage, bool IsB, typename Tile>
__device__ void load_square(unsigned (&pairs)[4], Tile& slice, int top, int left) {
    const int lane = threadIdx.x % 32;
    if constexpr (Stage == 1) {
        for (int q = 0; q < 4; ++q) {
            const int row = top + q % 2 * 8 + (IsB ? lane % 4 * 2 : lane / 4);
            const int column = left + q / 2 * 8 + (IsB ? lane / 4 : lane % 4 * 2);
            pairs[q] = kit::pack(*slice.at(row, column),
                                 *(IsB ? slice.at(row + 1, column) : slice.at(row, column + 1)));
        }
    } else if constexpr (IsB) {
        kit::ldmatrix_trans(pairs, slice.at(top + lane % 16, left + lane / 16 * 8));
    } else {
        kit::ldmatrix(pairs, slice.at(top + lane % 16, left + lane / 16 * 8));
    }
}

template <int Stage>
__device__ void multiply(float (&sums)[down][across][4], Slices<Stage>& slices) {
#pragma unroll
    for (int d = 0; d < depth; d += 16) {
        unsigned from_a[down][4];
#pragma unroll
        for (int i = 0; i < down; ++i) {
            load_square<Stage, false>(from_a[i], slices.a, warp_row() + 16 * i, d);
        }
#pragma unroll
        for (int j = 0; j < across; j += 2) {
            unsigned from_b[4];
            load_square<Stage, true>(from_b, slices.b, d, warp_column() + 8 * j);
#pragma unroll
            for (int i = 0; i < down; ++i) {
                kit::mma_sync(sums[i][j], from_a[i], from_b[0], from_b[1]);
                kit::mma_sync(sums[i][j + 1], from_a[i], from_b[2], from_b[3]);
            }
        }
    }
}

template <int Stage>
__global__ void __launch_bounds__(threads, 2) kernel(kit::HalfInput a, kit::HalfInput b, kit::HalfOutput c) {
    extern __shared__ uint4 memory[];
    auto* ring = reinterpret_cast<Slices<Stage>*>(memory);
    constexpr int ahead = buffers<Stage> - 1;
    const int top = tile_top(c);
    const int left = tile_left(c);
    const int count = slice_count(a);
    const auto start_copies = [&](int s) {
        if (s < count) {
            kit::start_tile_copy<threads>(ring[s % buffers<Stage>].a, a, top, s * depth);
            kit::start_tile_copy<threads>(ring[s % buffers<Stage>].b, b, s * depth, left);
        }
        kit::cp_async_commit();
    };

    float sums[down][across][4] = {};
    for (int s = 0; s < ahead; ++s) {
        start_copies(s);
    }
    for (int s = 0; s < count; ++s) {
        if constexpr (ahead == 0) {
            __syncthreads();
            start_copies(s);
            kit::cp_async_wait<0>();
            __syncthreads();
        } else {
            kit::cp_async_wait<ahead - 1>();
            __syncthreads();
            start_copies(s + ahead);
        }
        multiply(sums, ring[s % buffers<Stage>]);
    }

    __syncthreads();
    auto& result = *reinterpret_cast<Slice<Stage, tile, tile>*>(memory);
#pragma unroll
    for (int i = 0; i < down; ++i) {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            const int row = warp_row() + 16 * i + threadIdx.x % 32 / 4;
            const int column = warp_column() + 8 * j + threadIdx.x % 4 * 2;
            put_pair(result.at(row, column), sums[i][j][0], sums[i][j][1]);
            put_pair(result.at(row + 8, column), sums[i][j][2], sums[i][j][3]);
        }
    }
    __syncthreads();
    kit::write_tile<threads>(result, c, top, left);
}

template <int Stage>
void after_stage(int m, int n, int k, const __half* a, const __half* b, __half* c) {
    launch_tiles(kernel<Stage>, buffers<Stage> * sizeof(Slices<Stage>), m, n, k, a, b, c);
}

}  // namespace rungs
