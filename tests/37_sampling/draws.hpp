// Draws tokens on the device, and says which came up too often or too seldom.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>

#include "reference.hpp"
#include "sampling.hpp"

constexpr int stages = 5;

inline std::string describe(const std::vector<float>& logits, Sampling settings) {
    std::string text = "with " + std::to_string(logits.size()) + " logits";
    if (logits.size() <= 8) {
        text = "with the logits";
        for (const float logit : logits) {
            text += " " + check::number(logit);
        }
    }
    text += ", temperature " + check::number(settings.temperature);
    text += settings.top_k > 0 ? ", top_k " + std::to_string(settings.top_k) : "";
    return text + (settings.top_p < 1 ? ", top_p " + check::number(settings.top_p) : "");
}

// sample(), or another way to do its job.
struct Method {
    decltype(&sample) run = sample;
    decltype(&sample_scratch_bytes) scratch_bytes = sample_scratch_bytes;
};

// The arrays for the draws 0 to count - 1, which share their scratch memory.
class Draws {
public:
    Draws(const std::vector<float>& logits, Sampling settings, int count, Method method = {})
        : situation(describe(logits, settings)),
          values_(logits),
          settings_(settings),
          method_(method),
          logits_("logits", logits),
          numbers_("draw", numbers_below(count)),
          scratch_("scratch", check::poisoned<unsigned char>(method.scratch_bytes(size()))),
          tokens_("token", std::vector<int>(count, -1)) {}

    void launch(int slot, cudaStream_t stream = nullptr) {
        method_.run(size(), logits_.data(), settings_, numbers_.data() + slot, scratch_.data(),
                    tokens_.data() + slot, stream);
    }

    void renumber(int slot, int number) {
        CUDA_CHECK(cudaMemcpy(numbers_.data() + slot, &number, sizeof(int), cudaMemcpyHostToDevice));
    }

    [[nodiscard]] std::vector<int> tokens() const {
        check::require_no_cuda_error(situation);
        (void)scratch_.values();  // looks at its margins
        check::require_unchanged(situation, "logits", logits_.values(), values_);
        std::vector<int> tokens = tokens_.values();
        for (const int token : tokens) {
            if (token < 0 || token >= size()) {
                check::require(false,
                               situation + ", *token is " + std::to_string(token) +
                                   ", which is no token. Is it written? Is any token left to choose from?",
                               check::wrong_values);
            }
        }
        return tokens;
    }

    std::string situation;

private:
    static std::vector<int> numbers_below(int count) {
        std::vector<int> numbers(count);
        std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }

    [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }

    std::vector<float> values_;
    Sampling settings_;
    Method method_;
    check::DeviceArray<float> logits_;
    check::DeviceArray<int> numbers_;
    check::DeviceArray<unsigned char> scratch_;
    check::DeviceArray<int> tokens_;
};

inline std::vector<int> draw_tokens(const std::vector<float>& logits, Sampling settings, int count,
                                    Method method = {}) {
    Draws draws(logits, settings, count, method);
    for (int slot = 0; slot < count; ++slot) {
        draws.launch(slot);
    }
    return draws.tokens();
}

// " 7 times in 100 draws, where about 50 were due. That is not chance. "
inline std::string against_the_odds(int hits, int draws, double chance) {
    return " " + std::to_string(hits) + " times in " + std::to_string(draws) + " draws, where " +
           (chance == 0 ? "none" : "about " + check::number(std::round(draws * chance))) +
           " were due.\nThat is not chance. ";
}

// Tests each token, and then the n least likely together for each n, which finds a fault that is spread over
// many. Over all its tests, a whole check fails fair draws less than once in 100,000 runs.
inline void require_distribution(const std::vector<float>& logits, Sampling settings, int draws,
                                 const std::string& advice) {
    settings.seed = check::seed();
    std::vector<int> hits(logits.size(), 0);
    for (const int token : draw_tokens(logits, settings, draws)) {
        ++hits[token];
    }
    const std::vector<double> chances = reference_chances(logits, settings);
    const auto fail = [&](const std::string& what, int seen, double chance) {
        check::require(false,
                       describe(logits, settings) + ", " + what + " came up" +
                           against_the_odds(seen, draws, chance) + advice,
                       {"wrong distribution"});
    };
    std::vector<std::size_t> tokens(logits.size());
    std::iota(tokens.begin(), tokens.end(), 0);
    for (const std::size_t token : tokens) {
        if (!plausible(hits[token], draws, chances[token])) {
            fail("token " + std::to_string(token), hits[token], chances[token]);
        }
    }
    std::stable_sort(tokens.begin(), tokens.end(), [&](auto a, auto b) { return chances[a] < chances[b]; });
    int seen = 0;
    double chance = 0;
    for (std::size_t n = 1; n < tokens.size(); ++n) {
        seen += hits[tokens[n - 1]];
        chance += chances[tokens[n - 1]];
        if (!plausible(seen, draws, chance)) {
            fail("the " + std::to_string(n) + " least likely tokens", seen, chance);
        }
    }
}

// In point.cpp.
void require_only_enqueues();
