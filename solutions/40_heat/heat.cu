#include <utility>

#include <kit/ceil_div.hpp>

#include "heat.hpp"

constexpr int block_width = 64;
constexpr int block_height = 4;
// The cells that a thread marches through. A longer run loads less, and a shorter one makes more blocks.
constexpr int run = 8;

__global__ void step_kernel(Box box, float rate, const float* __restrict__ in, float* __restrict__ out) {
    const int x = blockIdx.x * block_width + threadIdx.x;
    const int y = blockIdx.y * block_height + threadIdx.y;
    const int first = blockIdx.z * run;
    const int end = min(first + run, box.depth);
    if (x >= box.width || y >= box.height) {
        return;
    }
    // How far away each neighbour is in memory. At a wall that is 0: the cell stands in for it.
    const int plane = box.width * box.height;
    const int west = x > 0 ? -1 : 0;
    const int east = x + 1 < box.width ? 1 : 0;
    const int north = y > 0 ? -box.width : 0;
    const int south = y + 1 < box.height ? box.width : 0;

    // The index of this column's cell in plane z, or in the nearest plane if there is no such one.
    const int place = y * box.width + x;
    const auto at = [&](int z) { return static_cast<size_t>(min(max(z, 0), box.depth - 1)) * plane + place; };

    float below = in[at(first - 1)];
    float here = in[at(first)];
    float above = in[at(first + 1)];
    size_t i = at(first);
    // Unrolled, the moves at the end cost nothing. Else `above = next` would have to wait for its load.
#pragma unroll 4
    for (int z = first; z < end; ++z, i += plane) {
        const float next = in[at(z + 2)];  // one plane early, so that it is on its way while we work
        const float* cell = in + i;
        const float neighbours = cell[west] + cell[east] + cell[north] + cell[south] + below + above;
        out[i] = here + rate * (neighbours - 6 * here);
        below = here;
        here = above;
        above = next;
    }
}

float* diffuse(Box box, float rate, int steps, float* cells, float* spare) {
    if (box.size() == 0) {
        return cells;
    }
    const dim3 block(block_width, block_height);
    const dim3 grid(kit::ceil_div(box.width, block_width), kit::ceil_div(box.height, block_height),
                    kit::ceil_div(box.depth, run));
    // A launch starts only when the one before it in the stream has ended, so the host need not wait.
    for (int step = 0; step < steps; ++step) {
        step_kernel<<<grid, block>>>(box, rate, cells, spare);
        std::swap(cells, spare);
    }
    return cells;
}
