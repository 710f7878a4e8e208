// Byte-pair encoding. A word starts as one token for each byte. Then the two neighbours that stand first in
// the list of merges become one token, again and again, until no two are in the list.
//
// With SentencePiece's "byte fallback", a word starts as one token for each character instead. Only a
// character that has no token falls back on its bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "json.hpp"

namespace llm {

class Bpe {
public:
    Bpe();  // token i is the byte i, and nothing merges
    Bpe(const Json& model, int vocabulary);

    void encode(std::string_view word, std::vector<int>& tokens) const;  // appends the word's tokens
    std::string_view bytes_of(int token) const;

private:
    struct Merge {
        int rank;  // its place in the list
        int token;
    };

    std::string text_of(std::string_view spelling) const;  // as it stands in a word
    void find_byte_tokens(const Json& model);
    void read_merges(const Json& model);
    std::vector<int> unmerged(std::string_view word) const;
    const Merge* merge_of(int left, int right) const;
    void merge_all(std::vector<int>& tokens) const;

    std::vector<std::string> bytes_;                   // of each token
    std::unordered_map<std::string, int> tokens_;      // by their text
    std::array<int, 256> byte_tokens_{};               // -1 for a byte that has none
    std::unordered_map<std::uint64_t, Merge> merges_;  // by their two tokens
    bool whole_words_first_ = false;                   // a word that is a token needs no merging
    bool byte_fallback_ = false;
};

}  // namespace llm
