// The tokenizers of Llama 2 and Mistral come from the library SentencePiece. They do not cut a text into
// words. They write each space as the mark U+2581, and put one more before the text, so that its first word
// gets the same tokens as it would further on.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "json.hpp"

namespace llm {

class SpaceMarker {
public:
    explicit SpaceMarker(const Json& tokenizer);  // the whole of tokenizer.json

    // Of a stretch between two added tokens. `first` says that nothing comes before it.
    std::string marked(std::string_view text, bool first) const;

private:
    enum class Prefix : std::uint8_t { never, always, if_missing, if_missing_and_first };

    void read_normalizer(const Json& normalizer);
    void read_metaspace(const Json& step);

    Prefix prefix_ = Prefix::never;
};

std::string unmarked(std::string_view text);  // with a space for each mark

}  // namespace llm
