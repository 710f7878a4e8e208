// How a persistent grid shares out the tiles. In each *round* every block makes one.
#pragma once

#include "tile.cuh"

constexpr int band_height = 16;

struct Tiles {
    int down;
    int across;

    [[nodiscard]] __host__ __device__ int count() const { return down * across; }

    // Tiles are numbered down the columns of a band, 16 tiles high. Those that are made at the same time then
    // form a square, and share the most of a and b in the L2 cache.
    [[nodiscard]] __device__ Corner at(int number) const {
        const int band_tiles = band_height * across;
        const int top = number / band_tiles * band_height;
        const int height = min(band_height, down - top);
        const int within = number % band_tiles;
        return {(top + within % height) * tile_rows, within / height * tile_columns};
    }
};

// The fewest blocks that need no more rounds than one on every multiprocessor would. For 512 tiles on 132
// multiprocessors that is 128, and each round covers whole columns of a band. Blocks come in groups of
// `together`.
inline int count_blocks(Tiles tiles, int together = 1) {
    int device = 0;
    int multiprocessors = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    const int rounds = pieces(tiles.count(), multiprocessors / together * together);
    return pieces(tiles.count(), rounds * together) * together;
}
