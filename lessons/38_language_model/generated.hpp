// Models that need no download: their weights are random numbers.
#pragma once

#include <cstdint>

#include <llm/config.hpp>

#include "model.hpp"

// Small enough for a checked run in the simulator. Its tokens are those of llm::Tokenizer::of_bytes().
llm::Config tiny_config();

// The shapes of two real models. They have no end token.
llm::Config smollm2_135m();
llm::Config smollm2_1_7b();

// For any shape. The weights are scaled so that every vector of a step, and the logits, are of about size 1.
TensorSource generated_tensors(std::uint32_t seed);

// For tiny_config(). The layers are random, but the head is laid out so that the model knows the alphabet: a
// new line is followed by a, a by b, and z by the end token.
TensorSource alphabet_tensors();
