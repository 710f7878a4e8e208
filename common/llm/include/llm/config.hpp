// The sizes and settings of a model of Llama's kind, from the config.json in its folder.
#pragma once

#include <filesystem>
#include <vector>

namespace llm {

struct Config {
    int layers = 0;
    int width = 0;      // of a token's vector between the layers
    int mlp_width = 0;  // the rows of the gate and up matrices
    int query_heads = 0;
    int key_heads = 0;  // of keys and of values; it divides query_heads
    int head_size = 0;  // even; query_heads * head_size need not be the width
    int vocabulary = 0;
    int context = 0;    // the most tokens in one text, which may be more than a card has room for
    float epsilon = 0;  // of RMSNorm
    bool tied = false;  // the embedding makes the logits too, and there is no lm_head
    std::vector<float> rope_frequencies;  // head_size / 2 of them, in radians for each position
    std::vector<int> end_tokens;          // any of these ends what the model writes

    bool is_end(int token) const;
};

// Throws Error, with the cause, if the folder holds no model or one of another kind.
Config read_config(const std::filesystem::path& folder);

// Pair i of a head turns by theta^(-2 i / head_size) radians for each position.
std::vector<float> rope_frequencies(int head_size, double theta);

}  // namespace llm
