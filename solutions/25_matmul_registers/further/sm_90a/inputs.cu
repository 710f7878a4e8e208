#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "inputs.cuh"

namespace {

constexpr int transposing_threads = 256;

// Lesson 18's kernel, for one slice of a, and with float4 on both sides.
__global__ __launch_bounds__(transposing_threads) void transpose_kernel(int m, int k, const float* a,
                                                                        float* a_transposed) {
    __shared__ float slice[tile_side][slice_depth + 1];
    const std::size_t top = blockIdx.x / (k / slice_depth) * tile_side;
    const std::size_t left = blockIdx.x % (k / slice_depth) * slice_depth;
    // A warp moves 128 bytes of each of four rows at a time.
    const unsigned line = threadIdx.x / 8;
    const unsigned along = threadIdx.x % 8 * 4;

#pragma unroll
    for (int first = 0; first < tile_side; first += 32) {
        const auto quad = reinterpret_cast<const float4&>(a[(top + first + line) * k + left + along]);
        float* to = &slice[first + line][along];
        to[0] = quad.x;
        to[1] = quad.y;
        to[2] = quad.z;
        to[3] = quad.w;
    }
    __syncthreads();
#pragma unroll
    for (int first = 0; first < tile_side; first += 32) {
        const unsigned row = first + along;
        reinterpret_cast<float4&>(a_transposed[(left + line) * m + top + row]) = {
            slice[row][line], slice[row + 1][line], slice[row + 2][line], slice[row + 3][line]};
    }
}

// Describes a row-major matrix, of which one copy moves half a Slice.
CUtensorMap map_of_floats(const float* data, cuuint64_t rows, cuuint64_t columns) {
    static const auto encode = find_map_encoder();
    const cuuint64_t row_bytes = columns * sizeof(float);
    const cuuint64_t lengths[] = {columns, rows, 1};
    const cuuint64_t strides[] = {row_bytes, row_bytes * rows};
    const cuuint32_t box_lengths[] = {tile_side, slice_depth, 1};
    const cuuint32_t steps[] = {1, 1, 1};
    CUtensorMap map{};
    const CUresult result =
        encode(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 3, const_cast<float*>(data), lengths, strides,
               box_lengths, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
               CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (result != CUDA_SUCCESS) {
        throw std::runtime_error("cuTensorMapEncodeTiled failed with error " + std::to_string(result));
    }
    return map;
}

}  // namespace

bool suits_tma(int m, int n, int k, const float* a, const float* b, const float* c, const float* scratch) {
    const auto whole = [](int length, int piece) { return length > 0 && length % piece == 0; };
    const auto aligned = [](const float* data) { return reinterpret_cast<std::uintptr_t>(data) % 16 == 0; };
    return whole(m, tile_side) && whole(n, tile_side) && whole(k, slice_depth) && aligned(a) && aligned(b) &&
           aligned(c) && aligned(scratch);
}

Inputs prepare_inputs(int m, int n, int k, const float* a, const float* b, float* scratch) {
    transpose_kernel<<<m / tile_side*(k / slice_depth), transposing_threads>>>(m, k, a, scratch);
    CUDA_CHECK(cudaGetLastError());
    return {map_of_floats(scratch, k, m), map_of_floats(b, k, n)};
}
