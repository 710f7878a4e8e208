// A matrix times a vector on the host, in double precision: what a GPU's result is compared with.
#pragma once

#include <cuda_bf16.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/compare.hpp>
#include <kit/product.hpp>
#include <kit/random.hpp>

namespace kit {

// w has `rows` rows, each as long as x.
inline std::vector<double> reference_matvec(std::size_t rows, const std::vector<float>& w,
                                            const std::vector<__nv_bfloat16>& x) {
    return reference_product(rows, 1, x.size(), w.data(), to_floats(x).data());
}

// silu(gate) * up, element by element.
inline std::vector<double> reference_swiglu(const std::vector<double>& gate, std::vector<double> up) {
    for (std::size_t i = 0; i < up.size(); ++i) {
        up[i] *= gate[i] / (1 + std::exp(-gate[i]));
    }
    return up;
}

// Random weights. Times an x between -1 and 1, rows of any length give sums of about 1.
inline std::vector<__nv_bfloat16> random_weights(std::size_t rows, int cols, std::uint64_t seed) {
    const float largest = 3 / std::sqrt(cols + 1.0F);
    return to_bfloats(random_floats(rows * cols, seed, -largest, largest));
}

// How far off such a sum may be if it is made in floats, and if it is then rounded to a bf16.
constexpr Tolerance float_sum_tolerance{2e-4, 0};
constexpr Tolerance bf16_sum_tolerance{5e-4, 0x1p-8};

}  // namespace kit
