// A decoding step as a list of stages. A stage needs the whole result of the one before it, from all blocks.
// Whatever needs less has been fused into a stage.
#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cstdint>

using bf16 = __nv_bfloat16;

constexpr int threads = 512;   // of a block. The grid has one block for each multiprocessor
constexpr int chunk_size = 8;  // the numbers that one load of 16 bytes brings

// The shapes that the stages take.
constexpr int head_size = 64;
constexpr int most_width = threads * chunk_size;
constexpr int most_cols = 8192;
constexpr int most_layers = 40;

enum class Kind : std::uint8_t {
    qkv,        // RMSNorm, the product, RoPE, and the append to the cache
    attention,  // the only one that is no product
    add,        // a product, added to the residual
    swiglu,     // RMSNorm, two products and the gate
    logits,     // RMSNorm and the product
};

// A warp's job in a product is two strands of weights, whose sums belong together:
//
//   qkv      a row of a head's first half, and the row of its second half that RoPE turns with it
//   add      the two halves of one row
//   swiglu   a row of the gate, and the same row of up
//   logits   a row of the matrix's first half, and one of its second
struct Stage {
    Kind kind;
    int jobs;
    int cols;
    int ahead_bytes;
    const bf16* strands[2];  // where those of job 0 begin
    const bf16* in;
    bf16* out;
    const bf16* gains;     // of RMSNorm
    const bf16* residual;  // what add adds to
    bf16* keys;
    bf16* values;
    const bf16* ahead[2];  // the next stage begins with ahead_bytes of each
};

// What all stages of a step share.
struct Common {
    int query_heads;
    int key_heads;
    int capacity;
    int vocabulary;
    float epsilon;
    const int* position;
    const float2* turns;  // the cosine and sine of each of RoPE's angles at this position
    float* logits;
};
