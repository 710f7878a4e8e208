// The sizes and constants of a Llama-shaped model. Nothing here needs CUDA.
#pragma once

struct ModelShape {
    int layers = 0;
    int width = 0;  // of the vector that runs through the layers
    int query_heads = 0;
    int key_heads = 0;  // divides query_heads; there are as many value heads
    int head_size = 0;
    int mlp_width = 0;
    int vocabulary = 0;
    int context = 0;  // the most tokens that it was trained to look back on
    float norm_epsilon = 1e-5f;
    double rope_theta = 10000;
    bool tied = true;  // the embedding also serves as the matrix that makes the logits

    [[nodiscard]] int query_width() const { return query_heads * head_size; }
    [[nodiscard]] int key_width() const { return key_heads * head_size; }
    [[nodiscard]] int qkv_width() const { return query_width() + 2 * key_width(); }
};
