// Cuts text into words, which no token may cross. tokenizer.json calls this the pre-tokenizer.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "json.hpp"

namespace llm {

class Splitter {
public:
    Splitter() = default;  // leaves a text in one piece
    explicit Splitter(const Json& pre_tokenizer);

    std::vector<std::string_view> words(std::string_view text) const;  // the text must be UTF-8

private:
    class Pattern;
    void add_step(const Json& step);

    std::vector<std::shared_ptr<const Pattern>> patterns_;  // each cuts the pieces that the one before left
};

// The steps of a part of tokenizer.json, which is missing, one step, or a "Sequence" of them under `key`.
std::vector<Json> steps_of(const Json& part, const std::string& key);

}  // namespace llm
