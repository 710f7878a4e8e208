// All that changes while a model reads and writes a text. Every pointer is to device memory.
#pragma once

#include <vector>

#include "kv_cache.hpp"
#include "weights.hpp"

struct State {
    // These last from step to step.
    int* tokens;                  // [capacity + 1]: the text
    int* position;                // where the token stands that the next step reads; below the capacity
    std::vector<KvCache> caches;  // one for each layer, all of that capacity

    // These are a step's working space, and may hold anything when it begins.
    bf16* residual;  // [width]: the token's vector, to which each half of a layer adds
    bf16* update;    // [width]: what is to be added to it next
    bf16* normed;    // [width]
    bf16* qkv;       // [(query_heads + 2 * key_heads) * head_size]
    bf16* attended;  // [query_heads * head_size]
    bf16* hidden;    // [mlp_width]
    float* logits;   // [vocabulary]
    int* drawn;      // one token
    float* attend_scratch;
    void* sample_scratch;
};

inline Heads heads_of(const llm::Config& config) {
    return {config.query_heads, config.key_heads, config.head_size};
}
