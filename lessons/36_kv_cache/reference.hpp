// Both functions on the CPU, in double precision, to hold results against.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/compare.hpp>
#include <kit/random.hpp>

#include "kv_cache.hpp"

// Rounding to bf16 moves a result by up to 2^-8 of itself. The absolute part is for results near 0, when the
// values are up to 1.
constexpr kit::Tolerance kv_tolerance{2e-3, 5e-3};

// Random floats between -limit and limit that a bf16 holds exactly.
inline std::vector<float> random_exact(std::size_t count, std::uint64_t seed, float limit = 1) {
    return kit::to_floats(kit::to_bfloats(kit::random_floats(count, seed, -limit, limit)));
}

// The usual choice: from 1 radian a place down to nearly 1 / theta.
inline std::vector<double> usual_frequencies(int size, double theta) {
    std::vector<double> frequencies(size / 2);
    for (int i = 0; i < size / 2; ++i) {
        frequencies[i] = std::pow(theta, -2.0 * i / size);
    }
    return frequencies;
}

// Turns every head of `in`.
inline std::vector<double> reference_rope(const std::vector<double>& frequencies, int position,
                                          const std::vector<float>& in) {
    const std::size_t half = frequencies.size();
    std::vector<double> out(in.size());
    for (std::size_t start = 0; start < in.size(); start += 2 * half) {
        for (std::size_t i = start; i < start + half; ++i) {
            const double angle = position * frequencies[i - start];
            out[i] = in[i] * std::cos(angle) - in[i + half] * std::sin(angle);
            out[i + half] = in[i] * std::sin(angle) + in[i + half] * std::cos(angle);
        }
    }
    return out;
}

// keys and values are laid out as in a KvCache.
inline std::vector<double> reference_attend(Heads heads, int position, const std::vector<float>& q,
                                            const std::vector<float>& keys,
                                            const std::vector<float>& values) {
    const std::size_t size = heads.size;
    std::vector<double> out(q.size(), 0);
    for (int query = 0; query < heads.queries; ++query) {
        const std::size_t start = query / (heads.queries / heads.keys) * (keys.size() / heads.keys);
        std::vector<double> scores(position + 1, 0);
        for (int place = 0; place <= position; ++place) {
            for (std::size_t i = 0; i < size; ++i) {
                scores[place] += static_cast<double>(q[query * size + i]) * keys[start + place * size + i];
            }
            scores[place] /= std::sqrt(heads.size);
        }
        const double largest = *std::max_element(scores.begin(), scores.end());
        double total = 0;
        for (double& score : scores) {
            score = std::exp(score - largest);
            total += score;
        }
        for (int place = 0; place <= position; ++place) {
            const double weight = scores[place] / total;
            for (std::size_t i = 0; i < size; ++i) {
                out[query * size + i] += weight * values[start + place * size + i];
            }
        }
    }
    return out;
}
