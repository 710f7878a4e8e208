// Attention on the host, in double precision, and inputs to try it on.
#pragma once

#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kit/compare.hpp>
#include <kit/halves.hpp>
#include <kit/random.hpp>

#include "attention.hpp"

// For values between -1 and 1. Rounding to fp16 changes a weight, and then the result, by up to 1 part in
// 2048, and this allows twice as much for each.
constexpr kit::Tolerance attention_tolerance{1.0 / 1024, 1.0 / 1024};

inline std::size_t query_count(const AttentionShape& shape) {
    return static_cast<std::size_t>(shape.batch) * shape.heads * shape.length;
}

// A query takes 2 x size multiply-adds for each key that it sees, and under a causal mask it sees about half.
inline double attention_flops(const AttentionShape& shape, Mask mask) {
    const double keys = mask == Mask::causal ? shape.length / 2.0 : shape.length;
    return 4.0 * shape.size * keys * static_cast<double>(query_count(shape));
}

// Floats, each of which fp16 can hold exactly.
struct AttentionInputs {
    AttentionShape shape;
    std::vector<float> q;
    std::vector<float> k;
    std::vector<float> v;
};

// The queries are large enough that a few keys get most of the weight, as in a real model.
inline AttentionInputs random_inputs(const AttentionShape& shape, std::uint64_t seed) {
    const auto random = [&](float limit) {
        const std::size_t count = query_count(shape) * shape.size;
        return kit::to_floats(kit::to_halves(kit::random_floats(count, seed++, -limit, limit)));
    };
    return {shape, random(6), random(1), random(1)};
}

// One row of out. Rows are counted through all heads.
inline std::vector<double> reference_row(const AttentionInputs& in, Mask mask, std::size_t row) {
    const std::size_t size = in.shape.size;
    const std::size_t begin = row - row % in.shape.length;
    std::vector<double> scores(mask == Mask::causal ? row - begin + 1 : in.shape.length);
    for (std::size_t key = 0; key < scores.size(); ++key) {
        for (std::size_t d = 0; d < size; ++d) {
            scores[key] += double{in.q[row * size + d]} * in.k[(begin + key) * size + d];
        }
        scores[key] /= std::sqrt(static_cast<double>(size));
    }
    const double largest = *std::max_element(scores.begin(), scores.end());
    double total = 0;
    std::vector<double> out(size);
    for (std::size_t key = 0; key < scores.size(); ++key) {
        const double weight = std::exp(scores[key] - largest);
        total += weight;
        for (std::size_t d = 0; d < size; ++d) {
            out[d] += weight * in.v[(begin + key) * size + d];
        }
    }
    for (double& value : out) {
        value /= total;
    }
    return out;
}

// The host would need minutes for all of a large result, so this checks 32 rows of it, from first to last.
inline bool sample_is_right(const AttentionInputs& in, Mask mask, const std::vector<__half>& out) {
    for (std::size_t i = 0; i < 32; ++i) {
        const std::size_t row = i * (query_count(in.shape) - 1) / 31;
        const __half* first = out.data() + row * in.shape.size;
        const std::vector<float> actual = kit::to_floats(std::vector<__half>(first, first + in.shape.size));
        if (kit::first_mismatch(actual, reference_row(in, mask, row), attention_tolerance)) {
            return false;
        }
    }
    return true;
}
