// Makes the matrices of matrices.hpp: the lengths of the rows on the host, and the entries on the device.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "matrices.hpp"

namespace {

constexpr int half_band = mean_row_length / 2;

// Bits that look random, and depend on nothing but n (the last step of SplitMix64).
__device__ std::uint64_t scrambled(std::uint64_t n) {
    n = (n ^ (n >> 30)) * 0xbf58476d1ce4e5b9;
    n = (n ^ (n >> 27)) * 0x94d049bb133111eb;
    return n ^ (n >> 31);
}

// A warp fills a row.
__global__ void fill_rows(int rows, bool banded, const int* starts, int* columns, float* values) {
    const int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    if (row >= rows) {
        return;
    }
    const int start = starts[row];
    const int length = starts[row + 1] - start;
    for (int k = threadIdx.x % 32; k < length; k += 32) {
        const std::uint64_t bits = scrambled(start + k + 1);
        const auto left = static_cast<int>(std::int64_t{rows} * k / length);
        const auto right = static_cast<int>(std::int64_t{rows} * (k + 1) / length);
        const int anywhere = left + static_cast<int>(bits >> 33) % max(right - left, 1);
        columns[start + k] = banded ? max(row - half_band, 0) + k : anywhere;
        values[start + k] = static_cast<float>(bits % (1 << 24)) / (1 << 23) - 1;
    }
}

SquareMatrix with_lengths(const std::vector<int>& lengths, bool banded) {
    const int rows = static_cast<int>(lengths.size());
    std::vector<int> starts(rows + 1);
    std::partial_sum(lengths.begin(), lengths.end(), starts.begin() + 1);
    SquareMatrix matrix{kit::DeviceBuffer<int>(starts), kit::DeviceBuffer<int>(starts.back()),
                        kit::DeviceBuffer<float>(starts.back())};
    if (rows > 0) {
        fill_rows<<<kit::ceil_div(rows, 8), 8 * 32>>>(rows, banded, matrix.starts.data(),
                                                      matrix.columns.data(), matrix.values.data());
        CUDA_CHECK(cudaGetLastError());
    }
    return matrix;
}

}  // namespace

SquareMatrix banded_matrix(int rows) {
    std::vector<int> lengths(rows);
    for (int row = 0; row < rows; ++row) {
        lengths[row] = std::min(row, half_band) + 1 + std::min(rows - 1 - row, half_band);
    }
    return with_lengths(lengths, true);
}

SquareMatrix power_law_matrix(int rows) {
    const auto held_by_longest = [rows](double count) {
        return static_cast<int>(std::sqrt(std::sqrt(count / rows)) * rows * mean_row_length);
    };
    std::vector<int> lengths(rows);
    std::mt19937_64 engine(1);
    for (int row = 0; row < rows; ++row) {
        lengths[row] = held_by_longest(row + 1) - held_by_longest(row);
        std::swap(lengths[row], lengths[engine() % (row + 1)]);  // std::shuffle differs between libraries
    }
    return with_lengths(lengths, false);
}
