// Shows what a bf16 keeps of a number and what RMSNorm does to three short rows, and then checks it on a
// large matrix.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/buffer.hpp>
#include <kit/compare.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "rmsnorm.hpp"
#include "rmsnorm_reference.hpp"

static void show_rounding() {
    for (const float value : {3.14159F, 256.9F, 1e30F}) {
        std::printf("%g as a bf16 is %g\n", value, __bfloat162float(__float2bfloat16(value)));
    }
}

static void show_examples() {
    const std::vector<float> values{1, -2, 3, 100, -200, 300, 0, 0, 0};
    const kit::DeviceBuffer<bf16> x(kit::to_bfloats(values));
    kit::DeviceBuffer<bf16> residual(kit::to_bfloats(std::vector<float>(values.size(), 0)));
    const kit::DeviceBuffer<bf16> weight(kit::to_bfloats({1, 1, 1}));
    kit::DeviceBuffer<bf16> out(kit::to_bfloats(std::vector<float>(values.size(), NAN)));
    add_rmsnorm(3, 3, x.data(), residual.data(), weight.data(), 1e-5F, out.data());
    CUDA_CHECK(cudaGetLastError());
    const std::vector<float> results = kit::to_floats(out.to_host());
    for (std::size_t i = 0; i < values.size(); i += 3) {
        std::printf("%4.0f %4.0f %4.0f  -> %5.2f %5.2f %5.2f\n", values[i], values[i + 1], values[i + 2],
                    results[i], results[i + 1], results[i + 2]);
    }
}

static bool try_matrix(int rows, int cols) {
    std::printf("%d rows of %d\n", rows, cols);
    const NormInput input(rows, cols, 1);
    const kit::DeviceBuffer<bf16> x(input.x);
    kit::DeviceBuffer<bf16> residual(input.residual);
    const kit::DeviceBuffer<bf16> weight(input.weight);
    kit::DeviceBuffer<bf16> out(x.size());
    CUDA_CHECK(cudaMemset(out.data(), 0xFF, out.bytes()));  // NaNs, so that a missed element shows
    return kit::try_kernel(
        "add_rmsnorm", {4 * static_cast<double>(x.bytes())},
        [&] { add_rmsnorm(rows, cols, x.data(), residual.data(), weight.data(), input.epsilon, out.data()); },
        [&] {
            return !kit::first_mismatch(residual.to_host(), reference_residual(input)) &&
                   !kit::first_mismatch(out.to_host(), reference_rmsnorm(input), rmsnorm_tolerance);
        });
}

int main() {
    return kit::run([] {
        show_rounding();
        show_examples();
        return try_matrix(kit::problem_size(8192, 32), 4096) ? 0 : 1;
    });
}
