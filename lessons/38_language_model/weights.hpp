// What a model has learned: pointers into device memory, which no step changes.
#pragma once

#include <variant>
#include <vector>

#include <llm/config.hpp>

#include "matvec.hpp"
#include "quantised.hpp"

// A matrix of lesson 32 or of lesson 33. The two functions below call yours for the kind that it holds.
using Matrix = std::variant<Bf16Matrix, Int8Matrix, Int4Matrix>;

template <typename Out>
void matvec(const Matrix& w, const bf16* x, Out* y, cudaStream_t stream) {
    std::visit([&](auto held) { matvec(held, x, y, stream); }, w);
}

inline void swiglu(const Matrix& gate, const Matrix& up, const bf16* x, bf16* y, cudaStream_t stream) {
    std::visit([&](auto held) { swiglu(held, std::get<decltype(held)>(up), x, y, stream); }, gate);
}

// A matrix is [outputs, inputs].
struct Layer {
    const bf16* attention_norm;  // [width]
    Matrix qkv;                  // [the queries, then the keys, then the values, width]
    Matrix attention_out;        // [width, query_heads * head_size]
    const bf16* mlp_norm;        // [width]
    Matrix gate;                 // [mlp_width, width]
    Matrix up;                   // [mlp_width, width]
    Matrix down;                 // [width, mlp_width]
};

struct Weights {
    llm::Config config;         // the sizes, and the norms' epsilon
    const bf16* embedding;      // [vocabulary, width]: a row for each token
    const double* frequencies;  // [head_size / 2], for RoPE
    std::vector<Layer> layers;
    const bf16* final_norm;  // [width]
    Matrix head;             // [vocabulary, width]: makes the logits
};
