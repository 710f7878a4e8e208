#pragma once

#include <cstddef>

// A box of cells, with sides from 0 to 32768. Cell (x, y, z) is element (z * height + y) * width + x.
struct Box {
    int width;
    int height;
    int depth;

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(width) * height * depth; }
};

// Launches kernels that let heat spread for `steps` steps, which may be 0. In a step, each cell becomes
//
//     cell + rate * (the sum of its six neighbours - 6 * cell)
//
// with all values taken from before that step. A neighbour beyond a wall has the cell's own value.
// `rate` is from 0 to 1/6.
//
// `cells` holds the temperatures at the start, and `spare` holds nothing in particular. Both have box.size()
// floats of device memory, do not overlap, and may be overwritten. Returns the one that will hold the result,
// for which the caller waits.
float* diffuse(Box box, float rate, int steps, float* cells, float* spare);
