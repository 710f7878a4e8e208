// Draws many tokens from six logits under several settings, and then times a whole vocabulary.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/program.hpp>
#include <kit/random.hpp>
#include <kit/timer.hpp>

#include "reference.hpp"
#include "sampling.hpp"

// The tokens of the draws 0, 1, 2 and so on. The host waits only once, after the last.
static std::vector<int> draw_tokens(const std::vector<float>& values, Sampling settings, int draws) {
    const int count = static_cast<int>(values.size());
    std::vector<int> numbers(draws);
    std::iota(numbers.begin(), numbers.end(), 0);
    const kit::DeviceBuffer<int> draw(numbers);
    const kit::DeviceBuffer<float> logits(values);
    kit::DeviceBuffer<char> scratch(sample_scratch_bytes(count));
    kit::DeviceBuffer<int> tokens(std::vector<int>(draws, -1));
    for (int i = 0; i < draws; ++i) {
        sample(count, logits.data(), settings, draw.data() + i, scratch.data(), tokens.data() + i);
    }
    CUDA_CHECK(cudaGetLastError());
    return tokens.to_host();
}

static bool show_draws(const char* name, Sampling settings) {
    const std::vector<float> logits{3, 2.5, 2, 1, 0, -INFINITY};
    const int draws = 200;
    const std::vector<int> tokens = draw_tokens(logits, settings, draws);
    const std::vector<double> chances = reference_chances(logits, settings);
    bool right = true;
    std::printf("%-16s", name);
    for (int token = 0; token < 6; ++token) {
        const auto hits = static_cast<int>(std::count(tokens.begin(), tokens.end(), token));
        std::printf(" %4d", hits);
        right = right && plausible(hits, draws, chances[token]);
    }
    std::printf("  %s\n", right ? "plausible" : "WRONG");
    return right;
}

static bool try_vocabulary(const char* name, Sampling settings) {
    const int count = 49'152;
    const std::vector<float> values = kit::random_floats(count, 1, -10, 10);
    const int token = draw_tokens(values, settings, 1)[0];
    const bool right = token >= 0 && token < count && reference_chances(values, settings)[token] > 0;
    std::printf("%d logits, %s: %s", count, name, right ? "right" : "WRONG");
    if (right && !kit::simulated()) {
        const kit::DeviceBuffer<float> logits(values);
        const kit::DeviceBuffer<int> draw(std::vector<int>{0});
        kit::DeviceBuffer<char> scratch(sample_scratch_bytes(count));
        kit::DeviceBuffer<int> out(1);
        const float ms = kit::median_ms(
            [&] { sample(count, logits.data(), settings, draw.data(), scratch.data(), out.data()); });
        std::printf(", %.3f ms", ms);
    }
    std::printf("\n");
    return right;
}

int main() {
    return kit::run([] {
        std::printf("logit               3  2.5    2    1    0 -inf\n");
        bool right = show_draws("greedy", {0});
        right &= show_draws("temperature 1", {1});
        right &= show_draws("temperature 4", {4});
        right &= show_draws("top-k 3", {1, 3});
        right &= show_draws("top-p 0.7", {1, 0, 0.7f});
        right &= try_vocabulary("greedy", {0});
        right &= try_vocabulary("top-k 50 and top-p 0.9", {0.8f, 50, 0.9f});
        return right ? 0 : 1;
    });
}
