// Stores one matrix in 8 and in 4 bits a weight, and shows how far each moves the product from that in bf16.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/matvec.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "quantise.hpp"

// Trained weights are mostly small, and a few are far larger. Here one in 1,000 is ten times as large.
static std::vector<bf16> weights_with_outliers(int rows, int cols) {
    std::vector<bf16> weights = kit::random_weights(rows, cols, 1);
    for (const int i : kit::random_ints(weights.size() / 1000, 2, 0, rows * cols)) {
        weights[i] = __float2bfloat16(10 * __bfloat162float(weights[i]));
    }
    return weights;
}

// The length of y - exact, as a share of the length of exact.
static double relative_error(const std::vector<float>& y, const std::vector<double>& exact) {
    double error = 0;
    double length = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
        error += (y[i] - exact[i]) * (y[i] - exact[i]);
        length += exact[i] * exact[i];
    }
    return std::sqrt(error / length);
}

// The kernel is right if it multiplies the weights that it was given. What those have lost is another matter.
template <typename Matrix>
static bool try_format(const char* name, const Quantised<Matrix>& quantised,
                       const std::vector<bf16>& x_values, const std::vector<double>& exact) {
    const QuantisedOnDevice<Matrix> w(quantised);
    const kit::DeviceBuffer<bf16> x(x_values);
    kit::DeviceBuffer<float> y(quantised.rows);
    CUDA_CHECK(cudaMemset(y.data(), 0xFF, y.bytes()));  // NaNs, so that a missed write shows
    const auto work = [&] { matvec(w.matrix(), x.data(), y.data()); };
    const auto is_right = [&] {
        const std::vector<float> result = y.to_host();
        std::printf("%s takes %.2f bits a weight, and moves y by %.1f%%\n", name,
                    8.0 * w.bytes() / quantised.rows / quantised.cols, 100 * relative_error(result, exact));
        const auto expected = kit::reference_matvec(quantised.rows, dequantise(quantised), x_values);
        return !kit::first_mismatch(result, expected, kit::float_sum_tolerance);
    };
    return kit::try_kernel(name, {static_cast<double>(w.bytes())}, work, is_right);
}

int main() {
    return kit::run([] {
        const int rows = kit::problem_size(28672, 576);
        const int cols = kit::problem_size(4096, 1536);
        const std::vector<bf16> weights = weights_with_outliers(rows, cols);
        const std::vector<bf16> x = kit::to_bfloats(kit::random_floats(cols, 3));
        const std::vector<double> exact = kit::reference_matvec(rows, kit::to_floats(weights), x);
        std::printf("%d rows of %d weights\n", rows, cols);
        const bool int8_is_right = try_format("int8", quantise_int8(rows, cols, weights.data()), x, exact);
        const bool int4_is_right = try_format("int4", quantise_int4(rows, cols, weights.data()), x, exact);
        return int8_is_right && int4_is_right ? 0 : 1;
    });
}
