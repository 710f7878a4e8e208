// Attention as its formula reads, with a warp for each query. Nothing here needs changing.

#include <cmath>
#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "plain_attention.hpp"

namespace {

constexpr int warps = 4;
constexpr int columns_a_lane = 8;

// All lanes of the warp call this, and all get the result.
__device__ float score(const __half* query, const __half* key, int size) {
    float sum = 0;
    for (int d = threadIdx.x % 32; d < size; d += 32) {
        sum += __half2float(query[d]) * __half2float(key[d]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_xor_sync(0xFFFFFFFF, sum, distance);
    }
    return sum * rsqrtf(static_cast<float>(size));
}

__global__ void plain_kernel(std::size_t rows, int length, int size, Mask mask, const __half* q,
                             const __half* k, const __half* v, __half* out) {
    const std::size_t row = std::size_t{blockIdx.x} * warps + threadIdx.x / 32;
    if (row >= rows) {
        return;
    }
    const __half* query = q + row * size;
    const std::size_t begin = row - row % length;  // the head's first key
    const std::size_t end = mask == Mask::causal ? row + 1 : begin + length;

    float largest = -INFINITY;
    for (std::size_t key = begin; key < end; ++key) {
        largest = fmaxf(largest, score(query, k + key * size, size));
    }
    // There is no room to keep the scores, so each stretch of columns works them out again.
    for (int first = 0; first < size; first += 32 * columns_a_lane) {
        const int column = first + threadIdx.x % 32;
        float total = 0;
        float sums[columns_a_lane] = {};
        for (std::size_t key = begin; key < end; ++key) {
            const float weight = expf(score(query, k + key * size, size) - largest);
            total += weight;
            for (int e = 0; e < columns_a_lane; ++e) {
                if (column + 32 * e < size) {
                    sums[e] += weight * __half2float(v[key * size + column + 32 * e]);
                }
            }
        }
        for (int e = 0; e < columns_a_lane; ++e) {
            if (column + 32 * e < size) {
                out[row * size + column + 32 * e] = __float2half(sums[e] / total);
            }
        }
    }
}

}  // namespace

void plain_attention(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                     const __half* v, __half* out, cudaStream_t stream) {
    const std::size_t rows = static_cast<std::size_t>(shape.batch) * shape.heads * shape.length;
    if (rows == 0) {
        return;
    }
    const auto blocks = static_cast<unsigned>(kit::ceil_div(rows, std::size_t{warps}));
    plain_kernel<<<blocks, 32 * warps, 0, stream>>>(rows, shape.length, shape.size, mask, q, k, v, out);
    CUDA_CHECK(cudaGetLastError());
}
