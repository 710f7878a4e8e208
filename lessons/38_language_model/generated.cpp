#include "generated.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <kit/bfloats.hpp>
#include <kit/random.hpp>

constexpr int tiny_end_token = 257;

llm::Config tiny_config() {
    llm::Config config;
    config.layers = 2;
    config.width = 64;
    config.mlp_width = 96;
    config.query_heads = 4;
    config.key_heads = 2;
    config.head_size = 32;
    config.vocabulary = 258;
    config.context = 256;
    config.epsilon = 1e-5f;
    config.rope_frequencies = llm::rope_frequencies(config.head_size, 10000);
    config.end_tokens = {tiny_end_token};
    return config;
}

llm::Config smollm2_135m() {
    llm::Config config;
    config.layers = 30;
    config.width = 576;
    config.mlp_width = 1536;
    config.query_heads = 9;
    config.key_heads = 3;
    config.head_size = 64;
    config.vocabulary = 49152;
    config.context = 8192;
    config.epsilon = 1e-5f;
    config.tied = true;
    config.rope_frequencies = llm::rope_frequencies(config.head_size, 100000);
    return config;
}

llm::Config smollm2_1_7b() {
    llm::Config config = smollm2_135m();
    config.layers = 24;
    config.width = 2048;
    config.mlp_width = 8192;
    config.query_heads = 32;
    config.key_heads = 32;
    config.rope_frequencies = llm::rope_frequencies(config.head_size, 130000);
    return config;
}

// Drawing billions of numbers would be slow, so a large tensor repeats itself. Since the period is a prime,
// each of its rows begins at another place in the pattern.
static std::vector<bf16> random_tensor(std::size_t count, std::uint64_t seed, float low, float high) {
    const std::size_t period = std::min<std::size_t>(count, 65521);
    const std::vector<bf16> pattern = kit::to_bfloats(kit::random_floats(period, seed, low, high));
    std::vector<bf16> values(count);
    for (std::size_t first = 0; first < count; first += period) {
        std::copy_n(pattern.data(), std::min(period, count - first), values.data() + first);
    }
    return values;
}

TensorSource generated_tensors(std::uint32_t seed) {
    return [seed](const std::string& name, int rows, int cols) {
        std::uint64_t own_seed = seed;
        for (const unsigned char letter : name) {
            own_seed = 131 * own_seed + letter;
        }
        if (name.find("norm") != std::string::npos) {
            return random_tensor(cols, own_seed, 0.5f, 1.5f);
        }
        const float limit = std::sqrt(3.0f / cols);  // the squares of a row then add up to about 1
        return random_tensor(static_cast<std::size_t>(rows) * cols, own_seed, -limit, limit);
    };
}

// The embedding is large, so a token's vector is still much the same after the layers. The head's row for the
// token that should follow points the same way, and gets the largest logit.
TensorSource alphabet_tensors() {
    return [](const std::string& name, int rows, int cols) {
        const std::size_t count = static_cast<std::size_t>(rows) * cols;
        const auto embedding = [&](float limit) { return random_tensor(count, 1, -limit, limit); };
        if (name == "model.embed_tokens.weight") {
            return embedding(4);
        }
        if (name != "lm_head.weight") {
            return generated_tensors(1)(name, rows, cols);
        }
        const std::vector<bf16> directions = embedding(0.5f);
        std::vector<bf16> head = kit::to_bfloats(std::vector<float>(count));
        const auto let_follow = [&](std::size_t token, std::size_t next) {
            std::copy_n(&directions[token * cols], cols, &head[next * cols]);
        };
        let_follow('\n', 'a');
        for (int letter = 'a'; letter < 'z'; ++letter) {
            let_follow(letter, letter + 1);
        }
        let_follow('z', tiny_end_token);
        return head;
    };
}
