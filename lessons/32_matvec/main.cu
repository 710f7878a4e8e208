// One token's way through the feed-forward layer of a language model: a SwiGLU, and then a matrix times a
// vector.

#include <cstdio>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/matvec.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "matvec.hpp"

int main() {
    return kit::run([] {
        // The sizes of a model of 8 billion weights, or of lesson 38's.
        const int width = kit::problem_size(4096, 576);
        const int hidden = kit::problem_size(14336, 1536);
        const std::vector<bf16> x_values = kit::to_bfloats(kit::random_floats(width, 1));
        const std::vector<bf16> gate_values = kit::random_weights(hidden, width, 2);
        const std::vector<bf16> up_values = kit::random_weights(hidden, width, 3);
        const std::vector<bf16> down_values = kit::random_weights(width, hidden, 4);
        const kit::DeviceBuffer<bf16> x(x_values);
        const kit::DeviceBuffer<bf16> gate(gate_values);
        const kit::DeviceBuffer<bf16> up(up_values);
        const kit::DeviceBuffer<bf16> down(down_values);
        kit::DeviceBuffer<bf16> middle(hidden);
        kit::DeviceBuffer<bf16> y(width);
        CUDA_CHECK(cudaMemset(middle.data(), 0xFF, middle.bytes()));  // NaNs, so that a missed write shows
        CUDA_CHECK(cudaMemset(y.data(), 0xFF, y.bytes()));
        std::printf("%d -> %d -> %d values, through %.1f MB of weights\n", width, hidden, width,
                    3.0 * gate.bytes() / 1e6);

        const auto widen = [&] {
            swiglu({hidden, width, gate.data()}, {hidden, width, up.data()}, x.data(), middle.data());
        };
        const auto middle_is_right = [&] {
            const auto expected =
                kit::reference_swiglu(kit::reference_matvec(hidden, kit::to_floats(gate_values), x_values),
                                      kit::reference_matvec(hidden, kit::to_floats(up_values), x_values));
            return !kit::first_mismatch(middle.to_host(), expected, kit::bf16_sum_tolerance);
        };
        if (!kit::try_kernel("swiglu", {2.0 * gate.bytes()}, widen, middle_is_right)) {
            return 1;
        }

        const auto narrow = [&] { matvec({width, hidden, down.data()}, middle.data(), y.data()); };
        const auto y_is_right = [&] {
            const auto expected = kit::reference_matvec(width, kit::to_floats(down_values), middle.to_host());
            return !kit::first_mismatch(y.to_host(), expected, kit::bf16_sum_tolerance);
        };
        return kit::try_kernel("matvec", {static_cast<double>(down.bytes())}, narrow, y_is_right) ? 0 : 1;
    });
}
