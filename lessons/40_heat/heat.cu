// Lesson 40: a stencil in three dimensions, stepped in time. README.md, beside this file, explains the task.
// Check your work with: ./steps check 40

#include <kit/ceil_div.hpp>

#include "heat.hpp"

constexpr int block_width = 64;
constexpr int block_height = 4;

__global__ void step_kernel(Box box, float rate, float* cells) {
    const int x = blockIdx.x * block_width + threadIdx.x;
    const int y = blockIdx.y * block_height + threadIdx.y;
    const int z = blockIdx.z;
    if (x >= box.width || y >= box.height) {
        return;
    }
    // How far away each neighbour is in memory. At a wall that is 0: the cell stands in for it.
    const int plane = box.width * box.height;
    const int west = x > 0 ? -1 : 0;
    const int east = x + 1 < box.width ? 1 : 0;
    const int north = y > 0 ? -box.width : 0;
    const int south = y + 1 < box.height ? box.width : 0;

    // TODO: Seven loads for one cell. Which of them does the cell above this one need too?
    const size_t i = (static_cast<size_t>(z) * box.height + y) * box.width + x;
    const float* cell = cells + i;
    const float below = cell[z > 0 ? -plane : 0];
    const float here = cell[0];
    const float above = cell[z + 1 < box.depth ? plane : 0];
    const float neighbours = cell[west] + cell[east] + cell[north] + cell[south] + below + above;
    // TODO: Have the neighbours read this cell yet?
    cells[i] = here + rate * (neighbours - 6 * here);
}

float* diffuse(Box box, float rate, int steps, float* cells, [[maybe_unused]] float* spare) {
    if (box.size() == 0) {
        return cells;
    }
    const dim3 block(block_width, block_height);
    const dim3 grid(kit::ceil_div(box.width, block_width), kit::ceil_div(box.height, block_height),
                    box.depth);
    for (int step = 0; step < steps; ++step) {
        step_kernel<<<grid, block>>>(box, rate, cells);
    }
    return cells;
}
