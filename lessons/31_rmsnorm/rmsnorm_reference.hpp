// Random rows, and what add_rmsnorm() should make of them, worked out on the CPU in double precision.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/compare.hpp>
#include <kit/random.hpp>

#include "rmsnorm.hpp"

// Rounding to bf16 is off by up to 1 part in 256. This allows for three such steps.
constexpr kit::Tolerance rmsnorm_tolerance{1e-30, 3.1 / 256};

struct NormInput {
    NormInput(int rows, int cols, std::uint32_t seed)
        : rows(rows),
          cols(cols),
          x(kit::to_bfloats(kit::random_floats(static_cast<std::size_t>(rows) * cols, seed, -1, 1))),
          residual(kit::to_bfloats(kit::random_floats(x.size(), seed + 1, -3, 3))),
          weight(kit::to_bfloats(kit::random_floats(cols, seed + 2, -2, 2))) {}

    int rows;
    int cols;
    std::vector<bf16> x;
    std::vector<bf16> residual;
    std::vector<bf16> weight;
    float epsilon = 1e-5F;
};

// The sums, rounded to bf16 as they are when stored.
inline std::vector<double> reference_residual(const NormInput& input) {
    std::vector<double> sums(input.x.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const float sum = __bfloat162float(input.residual[i]) + __bfloat162float(input.x[i]);
        sums[i] = __bfloat162float(__float2bfloat16(sum));
    }
    return sums;
}

inline std::vector<double> reference_rmsnorm(const NormInput& input) {
    std::vector<double> out = reference_residual(input);
    for (std::size_t start = 0; start < out.size(); start += input.cols) {
        double* row = &out[start];
        double squares = 0;
        for (int col = 0; col < input.cols; ++col) {
            squares += row[col] * row[col];
        }
        const double scale = 1 / std::sqrt(squares / input.cols + input.epsilon);
        for (int col = 0; col < input.cols; ++col) {
            row[col] *= scale * __bfloat162float(input.weight[col]);
        }
    }
    return out;
}
