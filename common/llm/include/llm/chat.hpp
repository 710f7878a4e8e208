// Lays a conversation out as the model saw it in training: its chat template. The model reads
//
//     opening(), question(first), its own answer, closing(), question(second), its own answer, ...
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <llm/tokenizer.hpp>

namespace llm {

class ChatTemplate {
public:
    // The template of the model in the folder. Throws Error if it has none, or neither ChatML nor Llama 3's.
    ChatTemplate(const std::filesystem::path& folder, Tokenizer tokenizer);

    // ChatML with no system message, as for Tokenizer::of_bytes().
    explicit ChatTemplate(Tokenizer tokenizer);

    // What stands before the first question: this system message, or if it is empty the model's own.
    std::vector<int> opening(std::string_view system = {}) const;

    // The user's turn, and the start of the model's. The text stays text, even if it spells a special token.
    std::vector<int> question(std::string_view text) const;

    // What follows an answer, in place of the end token that the model chose. It begins with end_token().
    std::vector<int> closing() const;

    // The token that ends a turn. Stop at it, as well as at the config's end tokens.
    int end_token() const;

private:
    std::vector<int> turn(const std::string& role, std::string_view text) const;

    Tokenizer tokenizer_;
    bool llama3_ = false;  // else ChatML
    std::vector<int> start_;
    std::string default_system_;
    std::string system_preface_;
};

}  // namespace llm
