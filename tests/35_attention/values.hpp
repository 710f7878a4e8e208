// Holds any version of attention to a double-precision reference.
#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <check/check.hpp>
#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/device.hpp>
#include <kit/halves.hpp>

#include "attention.hpp"
#include "reference.hpp"

// Any function with the exercise's signature.
using Attention = decltype(&attention);

inline std::string with_shape(const AttentionShape& shape, Mask mask) {
    return "with batch = " + std::to_string(shape.batch) + ", heads = " + std::to_string(shape.heads) +
           ", length = " + std::to_string(shape.length) + ", size = " + std::to_string(shape.size) +
           (mask == Mask::causal ? " and a causal mask" : "");
}

// `clue` ends the message, if a value is wrong.
inline void require_right_on(Attention version, const AttentionInputs& in, Mask mask, const std::string& clue,
                             cudaStream_t stream = nullptr) {
    const std::string situation = with_shape(in.shape, mask);
    check::DeviceArray<__half> q("q", kit::to_halves(in.q));
    check::DeviceArray<__half> k("k", kit::to_halves(in.k));
    check::DeviceArray<__half> v("v", kit::to_halves(in.v));
    check::DeviceArray<__half> out("out", kit::to_halves(check::poisoned<float>(in.q.size())));

    version(in.shape, mask, q.data(), k.data(), v.data(), out.data(), stream);
    check::require_no_cuda_error(situation);
    check::require_unchanged(situation, "q", kit::to_floats(q.values()), in.q);
    check::require_unchanged(situation, "k", kit::to_floats(k.values()), in.k);
    check::require_unchanged(situation, "v", kit::to_floats(v.values()), in.v);

    std::vector<double> expected;
    for (std::size_t row = 0; row < query_count(in.shape); ++row) {
        const std::vector<double> values = reference_row(in, mask, row);
        expected.insert(expected.end(), values.begin(), values.end());
    }
    if (const auto wrong = kit::first_mismatch(kit::to_floats(out.values()), expected, attention_tolerance)) {
        const std::string place = "That is query " +
                                  std::to_string(wrong->index / in.shape.size % in.shape.length) +
                                  ", column " + std::to_string(wrong->index % in.shape.size) + ". ";
        const char* of_nan = std::isnan(wrong->actual)
                                 ? "\nA NaN comes from inf - inf, inf / inf or 0 / 0, or nothing wrote here."
                                 : "";
        check::require(
            false, check::describe(situation, "out", *wrong, expected.size()) + "\n" + place + clue + of_nan,
            check::wrong_values);
    }
}

inline void require_right(Attention version, const AttentionShape& shape, Mask mask,
                          const std::string& clue = "", cudaStream_t stream = nullptr) {
    require_right_on(version, random_inputs(shape, check::seed()), mask, clue, stream);
}

// The scores of even queries lie near 130 and rise along the keys. Those of odd ones lie near -130, and fall.
inline void require_right_with_far_scores(Attention version, const AttentionShape& shape, Mask mask) {
    AttentionInputs in = random_inputs(shape, check::seed());
    const auto rounded = [](double value) { return __half2float(__float2half(static_cast<float>(value))); };
    for (std::size_t row = 0; row < query_count(shape); ++row) {
        const double along = static_cast<double>(row % shape.length) / shape.length;
        in.q[row * shape.size] = rounded((row % 2 == 0 ? 4 : -4) * std::sqrt(shape.size));
        in.k[row * shape.size] = rounded(30 + 6 * along);
    }
    require_right_on(version, in, mask,
                     "Here the scores lie near 130 or -130, where a float cannot hold their exp.\n"
                     "Is the row's largest score subtracted first, even if it is negative?");
}

// Heads of each kind of size, with at most 64 tokens.
inline void require_right_when_short(Attention version, Mask mask, const std::string& clue = "") {
    const std::vector<AttentionShape> shapes{
        {1, 1, 64, 64}, {2, 2, 37, 64}, {1, 1, 50, 128}, {1, 2, 9, 80},
        {1, 2, 21, 33}, {1, 1, 1, 1},  // padded with zeros; an odd size leaves rows unaligned
        {1, 2, 5, 300},                // too large for the tiles
        {0, 2, 8, 64},  {2, 0, 8, 64},  {1, 1, 0, 64},   {1, 1, 8, 0}};
    for (const AttentionShape& shape : shapes) {
        require_right(version, shape, mask, clue);
    }
    require_right_with_far_scores(version, {1, 1, 40, 64}, mask);
}

inline void require_right_when_long(Attention version, Mask mask, const std::string& clue = "") {
    std::vector<AttentionShape> shapes{{1, 1, 128, 64}, {1, 2, 65, 128}};
    if (!kit::simulated()) {
        shapes.insert(shapes.end(), {{2, 3, 333, 128}, {1, 2, 1025, 64}, {1, 2, 512, 128}, {1, 2, 257, 99}});
    }
    for (const AttentionShape& shape : shapes) {
        require_right(version, shape, mask, clue);
    }
    require_right_with_far_scores(version, {1, 1, 150, 64}, mask);
}

inline void require_right_at_awkward_sizes(Attention version, Mask mask) {
    require_right_when_short(version, mask);
    require_right_when_long(version, mask);
}
