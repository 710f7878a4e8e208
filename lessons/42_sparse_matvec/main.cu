// Multiplies a vector by two sparse matrices: one whose rows are alike, and one whose rows are not.

#include <algorithm>
#include <cstdio>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>
#include <kit/random.hpp>

#include "matrices.hpp"
#include "reference.hpp"
#include "sparse_matvec.hpp"

static bool try_product(const char* name, const SquareMatrix& matrix) {
    const Csr a = matrix.csr();
    const std::vector<int> starts = matrix.starts.to_host();
    int longest = 0;
    for (int row = 0; row < a.rows; ++row) {
        longest = std::max(longest, starts[row + 1] - starts[row]);
    }
    std::printf("%d rows, %d entries, %d in the longest row\n", a.rows, a.entries, longest);

    const std::vector<float> x_values = kit::random_floats(a.cols, 2);
    const std::vector<double> expected =
        reference_product(starts, matrix.columns.to_host(), matrix.values.to_host(), x_values);
    const kit::DeviceBuffer<float> x(x_values);
    kit::DeviceBuffer<float> y(a.rows);
    kit::DeviceBuffer<int> scratch(scratch_ints(a.rows, a.entries));
    CUDA_CHECK(cudaMemset(y.data(), 0xFF, y.bytes()));
    return kit::try_kernel(
        name, {static_cast<double>(matrix.product_bytes())},
        [&] { sparse_matvec(a, x.data(), y.data(), scratch.data()); },
        [&] { return !first_wrong_row(starts, y.to_host(), expected); });
}

int main() {
    return kit::run([] {
        const int rows = kit::problem_size(1'000'000, 2'000);
        const bool banded_right = try_product("banded", banded_matrix(rows));
        const bool power_law_right = try_product("power law", power_law_matrix(rows));
        return banded_right && power_law_right ? 0 : 1;
    });
}
