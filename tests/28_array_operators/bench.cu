// The array library beside PyTorch. Each side allocates its result in every run, from its own pool.
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/sizes.hpp>
#include <bench/torch.hpp>
#include <kit/product.hpp>
#include <nd/operators.hpp>

#include "arena.hpp"

#ifdef ND_HAVE_CUBLAS
#include <kit/cublas.hpp>
#endif

namespace {

constexpr Index channels = 256;
constexpr Index image_side = 128;
constexpr Index matmul_side = 4096;

void measure_transpose(Arena& arena, const Random& x) {
    const Index side = x.side();
    const auto check = [&](const nd::NDArray& y) {
        require_elements(y, {side, side}, {}, [&](Index i) { return x[i % side * side + i / side]; });
    };
    const auto ours = [&] { return x.array.permute({1, 0}).compact(); };
    arena.measure(
        {sized("transpose", side), ours, check, "x.t().contiguous()", {{"x", {side, side}}}, 2 * x.bytes()});
}

void measure_permute(Arena& arena, const Random& x) {
    constexpr Index pixels = image_side * image_side;
    const Index images = x.array.size() / (channels * pixels);
    const nd::Dims shape{images, channels, image_side, image_side};
    const nd::NDArray batch = x.array.reshape(shape);
    const auto check = [&](const nd::NDArray& y) {
        require_elements(y, {images, image_side, image_side, channels}, {}, [&](Index i) {
            const Index image = i / (pixels * channels);
            return x[(image * channels + i % channels) * pixels + i / channels % pixels];
        });
    };
    const auto ours = [&] { return batch.permute({0, 2, 3, 1}).compact(); };
    arena.measure({sized("permute", x.side()),
                   ours,
                   check,
                   "x.permute(0, 2, 3, 1).contiguous()",
                   {{"x", shape}},
                   2 * x.bytes()});
}

void measure_broadcast_add(Arena& arena, const Random& x, bool row) {
    const Index side = x.side();
    const nd::Dims shape = row ? nd::Dims{side} : nd::Dims{side, 1};
    const Random y(shape, 2);
    const auto check = [&](const nd::NDArray& z) {
        require_elements(z, {side, side}, {0, 1e-6},
                         [&](Index i) { return x[i] + y[row ? i % side : i / side]; });
    };
    const auto ours = [&] { return x.array + y.array; };
    const bench::Torch::Shapes inputs{{"x", {side, side}}, {"y", shape}};
    const std::string name = row ? "add a row" : "add a column";
    arena.measure({sized(name, side), ours, check, "x + y", inputs, 2 * x.bytes()});
}

void measure_sum(Arena& arena, const Random& x, std::optional<Index> axis) {
    const Index side = x.side();
    const nd::Dims shape = axis ? nd::Dims{side} : nd::Dims{};
    std::vector<double> sums(nd::count_of(shape));
    for (Index i = 0; i < side * side; ++i) {
        sums[!axis ? 0 : *axis == 0 ? i % side : i / side] += x[i];
    }
    // Rounding errors grow with the root of the number of terms.
    const kit::Tolerance tolerance{1e-4 * std::sqrt(axis ? side : side * side), 0};
    const auto check = [&](const nd::NDArray& y) {
        require_elements(y, shape, tolerance, [&](Index i) { return sums[i]; });
    };
    const auto ours = [&] { return x.array.sum(axis); };
    const std::string along = axis ? std::to_string(*axis) : "";
    const std::string name = axis ? "sum axis " + along : "sum all";
    arena.measure({sized(name, side), ours, check, "x.sum(" + along + ")", {{"x", {side, side}}}, x.bytes()});
}

void measure_matmul(Arena& arena) {
    constexpr Index n = matmul_side;
    const std::string name = "matmul " + std::to_string(n);
    // Two inputs for us and two for PyTorch, and three results.
    if (!bench::has_room_for(name, 7 * sizeof(float) * n * n)) {
        return;
    }
    const Random a({n, n}, 3);
    const Random b({n, n}, 4);
    const auto check = [&](const nd::NDArray& c) {
        // The host would take minutes over all the rows. The tolerance is too tight for TF32.
        const nd::Slice some{0, n, 63};
        const nd::NDArray rows = a.array.slice({some});
        const Index m = rows.shape()[0];
        const auto product =
            kit::reference_product(m, n, n, rows.to_vector().data(), b.array.to_vector().data());
        require_elements(c.slice({some}).compact(), {m, n}, {2e-3, 0}, [&](Index i) { return product[i]; });
    };
    const auto ours = [&] { return nd::matmul(a.array, b.array); };
    const bench::Torch::Shapes inputs{{"a", {n, n}}, {"b", {n, n}}};
    const Contest contest{name, ours, check, "a @ b", inputs, 0, 2.0 * n * n * n};
#ifdef ND_HAVE_CUBLAS
    const kit::CublasHandle handle;
    const nd::NDArray c = nd::empty({n, n}, nd::cuda());
    const auto sgemm = [&] {
        const float one = 1;
        const float zero = 0;
        CUBLAS_CHECK(cublasSgemm(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b.array.data(), n,
                                 a.array.data(), n, &zero, c.data(), n));
    };
    arena.measure(contest, {"cublas", sgemm});
#else
    arena.measure(contest, bench::copy_peer(3 * a.bytes()));
#endif
}

}  // namespace

void bench::run(Suite& suite) {
    Arena arena(suite);  // first, so that the memory of PyTorch's process is not counted as free
    const Index side = fitting_square();
    const Random x({side, side}, 1);
    measure_transpose(arena, x);
    measure_permute(arena, x);
    measure_broadcast_add(arena, x, true);
    measure_broadcast_add(arena, x, false);
    measure_multiply(arena, x, "");  // the exercise's own kernel, with one element in each thread
    measure_sum(arena, x, 0);
    measure_sum(arena, x, 1);
    measure_sum(arena, x, std::nullopt);
    measure_matmul(arena);
}
