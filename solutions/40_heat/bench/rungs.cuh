// The benchmark's steps on the way to the solution. A thread marches through `run` cells, and asks for each
// value only when it needs it. With a run of 1, that is the starter's kernel with two buffers.
#pragma once

#include <utility>

#include <kit/ceil_div.hpp>

#include "heat.hpp"

namespace rungs {

constexpr int block_width = 64;
constexpr int block_height = 4;

template <int run>
__global__ void step_kernel(Box box, float rate, const float* __restrict__ in, float* __restrict__ out) {
    const int x = blockIdx.x * block_width + threadIdx.x;
    const int y = blockIdx.y * block_height + threadIdx.y;
    const int first = blockIdx.z * run;
    if (x >= box.width || y >= box.height) {
        return;
    }
    const int plane = box.width * box.height;
    const int west = x > 0 ? -1 : 0;
    const int east = x + 1 < box.width ? 1 : 0;
    const int north = y > 0 ? -box.width : 0;
    const int south = y + 1 < box.height ? box.width : 0;
    const int count = run == 1 ? 1 : min(run, box.depth - first);

    size_t i = (static_cast<size_t>(first) * box.height + y) * box.width + x;
    float below = in[first > 0 ? i - plane : i];
    float here = in[i];
#pragma unroll 1
    for (int k = 0; k < count; ++k, i += plane) {
        const float* cell = in + i;
        const float above = cell[first + k + 1 < box.depth ? plane : 0];
        const float neighbours = cell[west] + cell[east] + cell[north] + cell[south] + below + above;
        out[i] = here + rate * (neighbours - 6 * here);
        below = here;
        here = above;
    }
}

template <int run>
float* diffuse(Box box, float rate, int steps, float* cells, float* spare) {
    const dim3 grid(kit::ceil_div(box.width, block_width), kit::ceil_div(box.height, block_height),
                    kit::ceil_div(box.depth, run));
    for (int step = 0; step < steps; ++step) {
        step_kernel<run><<<grid, dim3(block_width, block_height)>>>(box, rate, cells, spare);
        std::swap(cells, spare);
    }
    return cells;
}

}  // namespace rungs
