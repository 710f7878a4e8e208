// Turns text into the numbers that a model reads (tokens), and tokens back into text.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace llm {

// Byte-pair encoding (BPE), byte-level or SentencePiece's. Copies are cheap, since they share the tables.
class Tokenizer {
public:
    // From the tokenizer.json in the folder, for a model that has this many tokens. Throws Error, and names
    // the setting, if it is a tokenizer of another kind.
    Tokenizer(const std::filesystem::path& folder, int vocabulary);

    // One that needs no file. Tokens 0 to 255 are the bytes, 256 is <|im_start|> and 257 is <|im_end|>.
    static Tokenizer of_bytes();

    // A whole prompt. It gets a start token if the file asks for one, and where it spells a special token,
    // such as <|im_end|>, it gets that token. Throws Error if the text is not UTF-8.
    std::vector<int> encode(std::string_view text) const;

    // Text that follows a special token, as in a chat. It gets no start token, and the spelling of a special
    // token stays text.
    std::vector<int> encode_plain(std::string_view text) const;

    // The special token that is spelled so, or -1.
    int special(std::string_view spelling) const;

    // What a token stands for, which may be part of a character. Empty if the tokenizer has no such token.
    std::string_view bytes_of(int token) const;

private:
    struct Tables;
    explicit Tokenizer(std::shared_ptr<const Tables> tables);
    std::shared_ptr<const Tables> tables_;
};

// Turns tokens into text as they come. A token may end inside a character, whose start then waits for the
// next token. Bytes that make no character become U+FFFD, the replacement character. The first token
// keeps its space, since the text goes on from a prompt.
class Detokenizer {
public:
    explicit Detokenizer(Tokenizer tokenizer);

    std::string add(int token);  // the characters that are whole now
    std::string finish();        // a replacement character if one was left unfinished; it can then start anew

private:
    Tokenizer tokenizer_;
    std::string waiting_;
};

}  // namespace llm
