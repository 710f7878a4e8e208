// Holds the functions matvec() and swiglu() of one format of weights to a reference in double precision.
//
// The format is a class `Weights`, which is made from a name, a shape and bf16 values. It has:
//   format               its name, such as "int8"
//   clue                 a question for one whose product is wrong
//   matrix()             what the functions take
//   floats()             the values that the matrix stands for
//   require_unchanged()  which fails the check if the matrix was written
#pragma once

#include <cuda_bf16.h>

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/matvec.hpp>
#include <kit/stream.hpp>

namespace check {

struct MatvecShape {
    int rows;
    int cols;

    [[nodiscard]] double weights() const { return static_cast<double>(rows) * cols; }
};

// The plain case comes first. Then come rows that end within a warp's turn, within 32, 16 and 8 weights, and
// within a word; then the edges.
inline std::vector<MatvecShape> awkward_matvec_shapes() {
    return {{16, 1024}, {37, 576}, {5, 2064}, {10, 1064}, {7, 300},
            {6, 4099},  {35, 31},  {1, 1},    {3, 0},     {0, 8}};
}

// Makes a call, and may record what it does.
using Watcher = std::function<void(const std::function<void()>& call)>;

inline void unwatched(const std::function<void()>& call) {
    call();
}

// "with 37 rows of 576 in int8"
template <typename Weights>
std::string with_shape(MatvecShape shape) {
    return "with " + std::to_string(shape.rows) + " rows of " + std::to_string(shape.cols) + " in " +
           Weights::format;
}

namespace detail {

// Their size changes along a row and from row to row, so that no scale can stand in for another.
inline std::vector<__nv_bfloat16> uneven_weights(MatvecShape shape, int salt) {
    std::vector<float> values = kit::to_floats(kit::random_weights(shape.rows, shape.cols, seed() + salt));
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] *= static_cast<float>((2 + i / shape.cols % 5) * (2 + i / 32 % 3)) / 12;
    }
    return kit::to_bfloats(values);
}

inline std::vector<__nv_bfloat16> random_x(MatvecShape shape) {
    return kit::to_bfloats(kit::random_floats(shape.cols, seed()));
}

template <typename Out, typename Call>
void require_output(const std::string& situation, const std::string& clue,
                    const std::vector<__nv_bfloat16>& x_values, const std::vector<double>& expected,
                    const Watcher& watch, const Call& call) {
    DeviceArray<__nv_bfloat16> x("x", x_values);
    DeviceArray<Out> y("y", poisoned<Out>(expected.size()));
    const kit::Stream stream;
    watch([&] { call(x.data(), y.data(), stream.get()); });
    require_no_cuda_error(situation);
    const std::vector<Out> results = y.values();
    const kit::Tolerance tolerance =
        std::is_same_v<Out, float> ? kit::float_sum_tolerance : kit::bf16_sum_tolerance;
    if (const auto wrong = kit::first_mismatch(results, expected, tolerance)) {
        require(
            false,
            describe(situation, "y", *wrong, results.size()) + "\n" +
                (std::isnan(wrong->actual)
                     ? "The check fills y with NaN first. Do the blocks cover every row, and is each written?"
                     : clue + "\nIf y is only a little off, is a product or a sum rounded to a bf16 on the "
                              "way?"),
            wrong_output(*wrong));
    }
    require_unchanged(situation, "x", x.values(), x_values);
}

}  // namespace detail

// `multiply` is called as matvec() is, and `Out` is the type of y.
template <typename Weights, typename Out, typename Multiply>
void require_product(MatvecShape shape, const Multiply& multiply, const Watcher& watch = unwatched) {
    const std::string situation = with_shape<Weights>(shape);
    Weights w("w", shape, detail::uneven_weights(shape, 1));
    const auto x_values = detail::random_x(shape);
    detail::require_output<Out>(
        situation, Weights::clue, x_values, kit::reference_matvec(shape.rows, w.floats(), x_values), watch,
        [&](const __nv_bfloat16* x, Out* y, cudaStream_t stream) { multiply(w.matrix(), x, y, stream); });
    w.require_unchanged(situation);
}

template <typename Weights, typename Out>
void require_matvec(MatvecShape shape, const Watcher& watch = unwatched) {
    require_product<Weights, Out>(shape, [](auto... arguments) { matvec(arguments...); }, watch);
}

template <typename Weights>
void require_swiglu(MatvecShape shape, const Watcher& watch = unwatched) {
    const std::string situation = "in swiglu, " + with_shape<Weights>(shape);
    Weights gate("gate", shape, detail::uneven_weights(shape, 2));
    Weights up("up", shape, detail::uneven_weights(shape, 3));
    const auto x_values = detail::random_x(shape);
    const auto expected = kit::reference_swiglu(kit::reference_matvec(shape.rows, gate.floats(), x_values),
                                                kit::reference_matvec(shape.rows, up.floats(), x_values));
    detail::require_output<__nv_bfloat16>(
        situation, "Does silu get the sum of gate, and are both sums whole before they are combined?",
        x_values, expected, watch, [&](const __nv_bfloat16* x, __nv_bfloat16* y, cudaStream_t stream) {
            swiglu(gate.matrix(), up.matrix(), x, y, stream);
        });
    gate.require_unchanged(situation);
    up.require_unchanged(situation);
}

}  // namespace check
