// The two uses of a model. Its text goes to standard output as it comes, and all else to standard error.
#pragma once

#include <optional>
#include <string>

#include <llm/chat.hpp>
#include <llm/config.hpp>
#include <llm/tokenizer.hpp>

#include "model.hpp"
#include "sampling.hpp"

// A model whose weights are not loaded yet, and how to run it.
struct Setup {
    llm::Config config;
    TensorSource tensors;
    llm::Tokenizer tokenizer;
    Precision precision;
    Sampling sampling;
    int most_tokens;   // of one answer
    int context;       // the most tokens of the whole text
    int shown_logits;  // how many of the largest to show at each draw
};

// Prints the prompt, and what the model writes after it.
void continue_prompt(const Setup& setup, const std::string& prompt);

// Answers `first` if there is one, and then each line of standard input. Returns whether all were valid text.
bool chat(const Setup& setup, const llm::ChatTemplate& layout, const std::string& system,
          std::optional<std::string> first);
