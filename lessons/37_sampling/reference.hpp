// Each token's chance, worked out on the CPU by sorting, and a test of whether draws agree with it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

#include "sampling.hpp"

inline std::vector<double> reference_chances(const std::vector<float>& logits, Sampling settings) {
    std::vector<double> chances(logits.size(), 0);
    const auto first_largest = std::max_element(logits.begin(), logits.end());
    if (settings.temperature == 0 || std::isinf(*first_largest)) {
        chances[first_largest - logits.begin()] = 1;
        return chances;
    }
    const double largest = *first_largest;
    const auto weight_of = [&](float logit) { return std::exp((logit - largest) / settings.temperature); };
    const auto weight_from = [&](float lowest) {
        double sum = 0;
        for (const float logit : logits) {
            sum += logit >= lowest ? weight_of(logit) : 0;
        }
        return sum;
    };

    std::vector<float> sorted = logits;
    std::sort(sorted.begin(), sorted.end(), std::greater<>());
    const std::size_t k = settings.top_k;
    std::size_t last = (k == 0 ? sorted.size() : std::min(k, sorted.size())) - 1;
    if (settings.top_p < 1) {
        double missing = settings.top_p * weight_from(sorted[last]);
        for (std::size_t i = 0; i < last; ++i) {
            missing -= weight_of(sorted[i]);
            if (missing <= 0) {
                last = i;
            }
        }
    }
    const double total = weight_from(sorted[last]);
    for (std::size_t i = 0; i < logits.size(); ++i) {
        chances[i] = logits[i] >= sorted[last] ? weight_of(logits[i]) / total : 0;
    }
    return chances;
}

// Whether something with this chance may come up `hits` times in `draws`. By Chernoff's bound, fair draws
// stray so far that their surprise passes 27 less than once in 10^11 times.
inline bool plausible(int hits, int draws, double chance) {
    const auto term = [](double seen, double due) { return seen == 0 ? 0 : seen * std::log(seen / due); };
    const double surprise =
        term(hits, draws * chance) + term(draws - hits, draws * std::max(1 - chance, 0.0));
    return surprise <= 27;
}
