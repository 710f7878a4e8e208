// An fp16 matrix in device memory: copies its tiles to shared memory, writes its elements, and minds its
// edges. It needs sm_80 or later.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

#include <kit/ptx.cuh>

namespace kit {

// Row-major. Half is __half, or const __half for an input. If `columns` is a multiple of 8, `data` must be a
// multiple of 16 bytes; if it is even, of 4.
template <typename Half>
struct HalfMatrix {
    Half* data;
    int rows;
    int columns;

    __device__ Half* at(int row, int column) const {
        return data + static_cast<std::size_t>(row) * columns + column;
    }

    __device__ bool has(int row, int column) const { return row < rows && column < columns; }

    // Whether this rectangle lies inside, and can move 16 bytes at a time. `column` is a multiple of 8.
    __device__ bool has_whole(int row, int column, int height, int width) const {
        return columns % 8 == 0 && height <= rows - row && width <= columns - column;
    }
};

using HalfInput = HalfMatrix<const __half>;
using HalfOutput = HalfMatrix<__half>;

// Copies eight neighbours in a row, with zeros for those that lie outside. cp.async cannot take them from an
// address that is no multiple of 16, so those go through registers.
__device__ inline void start_piece_copy(__half* to, const HalfInput& matrix, int row, int column) {
    if (matrix.has_whole(row, column, 1, 8)) {
        cp_async(to, matrix.at(row, column));
        return;
    }
    unsigned pairs[4] = {};
#pragma unroll
    for (int e = 0; e < 8; ++e) {
        if (matrix.has(row, column + e)) {
            pairs[e / 2] |= unsigned{__half_as_ushort(*matrix.at(row, column + e))} << (e % 2 * 16);
        }
    }
    *reinterpret_cast<uint4*>(to) = uint4{pairs[0], pairs[1], pairs[2], pairs[3]};
}

// Starts to copy the rectangle at (top, left) into `tile`, with zeros for what lies outside. `left` is a
// multiple of 8. All `Threads` threads of the block call this, and must then commit, wait and meet at a
// barrier before they read the tile.
//
// A Tile has the constants `rows` and `columns`, and at(row, column), the address of an element. It may keep
// the pieces of eight neighbours in any order.
template <int Threads, typename Tile>
__device__ inline void start_tile_copy(Tile& tile, const HalfInput& matrix, int top, int left) {
    constexpr int in_a_row = Tile::columns / 8;  // threads
    constexpr int at_once = Threads / in_a_row;  // rows
    static_assert(Tile::columns % 8 == 0 && Threads % in_a_row == 0 && Tile::rows % at_once == 0);
    const int row = threadIdx.x / in_a_row;
    const int column = threadIdx.x % in_a_row * 8;
    // One test for the whole tile, so that the usual case spends few instructions on each copy.
    if (matrix.has_whole(top, left, Tile::rows, Tile::columns)) {
        const __half* from = matrix.at(top + row, left + column);
#pragma unroll
        for (int down = 0; down < Tile::rows; down += at_once) {
            cp_async(tile.at(row + down, column), from);
            from += std::size_t{at_once} * matrix.columns;
        }
    } else {
#pragma unroll 1
        for (int down = 0; down < Tile::rows; down += at_once) {
            start_piece_copy(tile.at(row + down, column), matrix, top + row + down, left + column);
        }
    }
}

// The way back: writes what falls inside the matrix, 16 bytes at a time where it can. All `Threads` threads
// of the block call this, after a barrier.
template <int Threads, typename Tile>
__device__ inline void write_tile(Tile& tile, const HalfOutput& matrix, int top, int left) {
    constexpr int in_a_row = Tile::columns / 8;
    constexpr int at_once = Threads / in_a_row;
    static_assert(Tile::columns % 8 == 0 && Threads % in_a_row == 0 && Tile::rows % at_once == 0);
    const int column = threadIdx.x % in_a_row * 8;
#pragma unroll 4
    for (int down = 0; down < Tile::rows; down += at_once) {
        const int row = threadIdx.x / in_a_row + down;
        const __half* from = tile.at(row, column);
        if (matrix.has_whole(top + row, left + column, 1, 8)) {
            *reinterpret_cast<uint4*>(matrix.at(top + row, left + column)) =
                *reinterpret_cast<const uint4*>(from);
            continue;
        }
#pragma unroll 1
        for (int e = 0; e < 8 && matrix.has(top + row, left + column + e); ++e) {
            *matrix.at(top + row, left + column + e) = from[e];
        }
    }
}

// Rounds two neighbours in a row to fp16, and writes those that fall inside. `column` is even.
__device__ inline void write_pair(const HalfOutput& matrix, int row, int column, float first, float second) {
    if (!matrix.has(row, column)) {
        return;
    }
    __half* to = matrix.at(row, column);
    if (matrix.columns % 2 == 0) {
        *reinterpret_cast<unsigned*>(to) = pack(first, second);
        return;
    }
    to[0] = __float2half(first);
    if (matrix.has(row, column + 1)) {
        to[1] = __float2half(second);
    }
}

}  // namespace kit
