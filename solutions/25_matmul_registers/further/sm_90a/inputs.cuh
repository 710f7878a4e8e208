// How a and b reach shared memory: a is transposed beforehand, and the TMA then copies both alike.
#pragma once

#include "../../../26_tensor_cores/further/sm_90a/tensor_map.cuh"

constexpr int tile_side = 128;
constexpr int slice_depth = 32;

// Thirty-two terms of a tile. Nothing fills the last row: Patch reads one term ahead, and drops what it
// finds.
struct alignas(128) Slice {
    float a[slice_depth + 1][tile_side];
    float b[slice_depth + 1][tile_side];
};

// Both matrices have a row for each term.
struct Inputs {
    CUtensorMap a_transposed;
    CUtensorMap b;
};

// Whether there is work, it is made of whole tiles and slices, and every row begins at a multiple of 16
// bytes.
bool suits_tma(int m, int n, int k, const float* a, const float* b, const float* c, const float* scratch);

// Launches the kernel that transposes a into `scratch`.
Inputs prepare_inputs(int m, int n, int k, const float* a, const float* b, float* scratch);

// One thread starts both copies, and `arrived` counts their bytes.
__device__ inline void load_slice(Slice& slice, const Inputs& inputs, Corner tile, int index,
                                  Barrier& arrived) {
    arrived.arrive_and_expect(2 * slice_depth * tile_side * sizeof(float));
    load_box(slice.a, inputs.a_transposed, {index * slice_depth, tile.row}, arrived);
    load_box(slice.b, inputs.b, {index * slice_depth, tile.column}, arrived);
}
