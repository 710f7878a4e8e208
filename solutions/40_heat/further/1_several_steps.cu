// Temporal blocking: a block takes its tile through several steps, and writes only the last.
#include <utility>

#include <kit/ceil_div.hpp>

#include "mirror.cuh"
#include "steps.hpp"

namespace {

constexpr int levels = 3;  // the steps of one pass
constexpr int strip = 8;   // a thread marches this many columns, side by side along y
constexpr int tile_width = 64;
constexpr int block_height = 4;
constexpr int tile_height = block_height * strip;
constexpr int run = 64;

// Each step spoils one more ring of cells at the tile's edge. What is left is the block's own.
constexpr int own_width = tile_width - 2 * levels;
constexpr int own_height = tile_height - 2 * levels;

using Tile = float[tile_height][tile_width];

// A thread's cells in two planes of one level.
struct Window {
    float below[strip];
    float here[strip];
};

// Takes the plane above the window in `cells`, and moves the window up. Leaves in `cells` the plane that was
// `here`, one step later. `tile` has that plane for the whole block.
__device__ void advance(float rate, const Tile& tile, Window& window, float (&cells)[strip]) {
    const int x = threadIdx.x;
    const int top = threadIdx.y * strip;
    const int west = max(x - 1, 0);
    const int east = min(x + 1, tile_width - 1);
    float north = tile[max(top - 1, 0)][x];
#pragma unroll
    for (int row = 0; row < strip; ++row) {
        const float here = window.here[row];
        const float above = cells[row];
        const float south =
            row + 1 < strip ? window.here[row + 1] : tile[min(top + strip, tile_height - 1)][x];
        const float around = tile[top + row][west] + tile[top + row][east] + north + south;
        cells[row] = (1 - 6 * rate) * here + rate * (around + window.below[row] + above);
        window.below[row] = here;
        window.here[row] = above;
        north = here;
    }
}

__global__ void __launch_bounds__(tile_width* block_height, 2)
    pass_kernel(Box box, float rate, const float* __restrict__ in, float* __restrict__ out) {
    __shared__ Tile tiles[levels];
    const int column = threadIdx.x;
    const int top = threadIdx.y * strip;
    const int x = static_cast<int>(blockIdx.x) * own_width - levels + column;
    const int y = static_cast<int>(blockIdx.y) * own_height - levels + top;
    const int first = blockIdx.z * run;
    const int end = min(first + run, box.depth);
    const size_t plane = static_cast<size_t>(box.width) * box.height;

    int place[strip];  // within a plane
    bool own[strip];
    float next[strip];
#pragma unroll
    for (int row = 0; row < strip; ++row) {
        place[row] = mirrored(y + row, box.height) * box.width + mirrored(x, box.width);
        own[row] = column >= levels && column < levels + own_width && x < box.width && top + row >= levels &&
                   top + row < levels + own_height && y + row < box.height;
        next[row] = in[mirrored(first - levels, box.depth) * plane + place[row]];
    }

    // The windows start with zeros, and what comes of those has left them before the first store.
    Window windows[levels] = {};
    for (int z = first - levels; z < end + levels; ++z) {
        // Plane z + 1 is on its way while we work with plane z.
        const float* source = in + mirrored(z + 1, box.depth) * plane;
        float cells[strip];
#pragma unroll
        for (int row = 0; row < strip; ++row) {
            cells[row] = next[row];
            next[row] = source[place[row]];
        }

        __syncthreads();  // everyone has read the old tiles
#pragma unroll
        for (int level = 0; level < levels; ++level) {
#pragma unroll
            for (int row = 0; row < strip; ++row) {
                tiles[level][top + row][column] = windows[level].here[row];
            }
        }
        __syncthreads();

#pragma unroll
        for (int level = 0; level < levels; ++level) {
            advance(rate, tiles[level], windows[level], cells);
        }

        // Each level lags one plane behind the one before.
        if (z - levels >= first) {
            float* target = out + (z - levels) * plane;
#pragma unroll
            for (int row = 0; row < strip; ++row) {
                if (own[row]) {
                    target[place[row]] = cells[row];
                }
            }
        }
    }
}

}  // namespace

float* diffuse_in_passes(Box box, float rate, int steps, float* cells, float* spare) {
    if (box.size() == 0) {
        return cells;
    }
    const dim3 grid(kit::ceil_div(box.width, own_width), kit::ceil_div(box.height, own_height),
                    kit::ceil_div(box.depth, run));
    for (; steps >= levels; steps -= levels) {
        pass_kernel<<<grid, dim3(tile_width, block_height)>>>(box, rate, cells, spare);
        std::swap(cells, spare);
    }
    return diffuse(box, rate, steps, cells, spare);
}
