// Step 7: a winding order. A round begins with what the one before read last, while the L2 cache has it.
#pragma once

#include "held_sums.cuh"

struct Winding : HeldSums {
    __device__ static Job job(Tiles tiles, int number) {
        // Every other band runs from right to left, and so starts in the columns where the last ended.
        Corner tile = tiles.at(number);
        if (tile.row / (band_height * tile_rows) % 2 == 1) {
            tile.column = (tiles.across - 1) * tile_columns - tile.column;
        }
        // A round thus shares its rows of a, or its columns of b, with the last. But the cache has kept only
        // their ends, so every other round goes along k backwards.
        const int round = number / static_cast<int>(gridDim.x);
        return {tile, round % 2 == 1};
    }
};
