// Runs matmul on square matrices, and checks a sample of the result.

#include <cstddef>
#include <cstdio>

#include <kit/buffer.hpp>
#include <kit/compare.hpp>
#include <kit/device.hpp>
#include <kit/halves.hpp>
#include <kit/outcome.hpp>
#include <kit/product.hpp>
#include <kit/program.hpp>
#include <kit/random.hpp>

#include "matmul.hpp"
#include "tolerance.hpp"

int main() {
    return kit::run([] {
        const int n = kit::problem_size(4096, 200);
        const std::size_t count = static_cast<std::size_t>(n) * n;
        const kit::DeviceBuffer<__half> a(kit::to_halves(kit::random_floats(count, 1)));
        const kit::DeviceBuffer<__half> b(kit::to_halves(kit::random_floats(count, 2)));
        kit::DeviceBuffer<__half> c(count);
        CUDA_CHECK(cudaMemset(c.data(), 0xFF, c.bytes()));  // NaN, so that an unwritten element cannot pass

        // The reference starts from the inputs as the device has them: already rounded to fp16.
        const auto floats = [](const auto& matrix) { return kit::to_floats(matrix.to_host()); };
        const kit::ProductSample sample(n, n, n, floats(a).data(), floats(b).data());

        std::printf("c = a x b, %d x %d, in fp16\n", n, n);
        const bool right = kit::try_kernel(
            "matmul", {0, 2.0 * n * n * n}, [&] { matmul(n, n, n, a.data(), b.data(), c.data()); },
            [&] {
                return !kit::first_mismatch(sample.rows_of(floats(c)), sample.expected(), rounded_once(n));
            });
        return right ? 0 : 1;
    });
}
