#include "bpe.hpp"

#include <cstdio>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "sentencepiece.hpp"
#include "utf8.hpp"

namespace llm {
namespace {

constexpr int none = -1;

// A byte-level file spells each byte as a visible character. One that is visible in Latin-1 stands for
// itself, and the 68 others are U+0100, U+0101 and so on, in their order: a space is U+0120. This is the way
// back.
std::vector<int> bytes_by_character() {
    std::vector<int> bytes(256, none);
    for (int byte = 0; byte < 256; ++byte) {
        if ((byte > 32 && byte < 127) || (byte > 160 && byte != 173)) {
            bytes[byte] = byte;
        } else {
            bytes.push_back(byte);
        }
    }
    return bytes;
}

// Empty if it has a character that stands for no byte, as a special token may.
std::string unspell(std::string_view spelling) {
    static const std::vector<int> bytes_by = bytes_by_character();
    std::string bytes;
    for (std::size_t i = 0; i < spelling.size(); ++i) {
        std::size_t character = static_cast<unsigned char>(spelling[i]);
        if (character >= 0x80) {  // UTF-8 in two bytes; one of more bytes comes out too large for the table
            character = (character & 0x3F) << 6 | (spelling[++i] & 0x3F);
        }
        if (character >= bytes_by.size() || bytes_by[character] == none) {
            return {};
        }
        bytes += static_cast<char>(bytes_by[character]);
    }
    return bytes;
}

// SentencePiece has a token of its own for each byte, from <0x00> to <0xFF>.
std::string fallback_spelling(int byte) {
    std::array<char, 16> spelling{};
    std::snprintf(spelling.data(), spelling.size(), "<0x%02X>", byte);
    return spelling.data();
}

std::uint64_t key_of(int left, int right) {
    return static_cast<std::uint64_t>(left) << 32 | static_cast<std::uint32_t>(right);
}

// Older files write a merge as "a b", and newer ones as ["a", "b"].
std::pair<std::string, std::string> halves_of(const Json& merge) {
    if (merge.is_list()) {
        if (const std::vector<Json> halves = merge.items(); halves.size() == 2) {
            return {halves[0].text(), halves[1].text()};
        }
    } else if (const std::size_t space = merge.text().find(' '); space != std::string::npos) {
        return {merge.text().substr(0, space), merge.text().substr(space + 1)};
    }
    merge.refuse("a merge must name two tokens");
}

void require_plain_bpe(const Json& model) {
    if (model["type"] ? model["type"].text() != "BPE" : !model["merges"]) {
        model["type"].refuse(R"(only "BPE" is supported)");
    }
    for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix", "dropout"}) {
        if (const Json setting = model[key]; setting && !(setting.is_text() && setting.text().empty())) {
            setting.refuse("that is not supported");
        }
    }
}

}  // namespace

Bpe::Bpe() {
    std::iota(byte_tokens_.begin(), byte_tokens_.end(), 0);
    for (const int byte : byte_tokens_) {
        bytes_.emplace_back(1, static_cast<char>(byte));
    }
}

Bpe::Bpe(const Json& model, int vocabulary)
    : bytes_(vocabulary), byte_fallback_(model["byte_fallback"].flag()) {
    require_plain_bpe(model);
    for (const auto& [spelling, number] : model["vocab"].members()) {
        const int token = number.whole(0, vocabulary - 1);
        if (const std::string text = text_of(spelling); !text.empty()) {
            tokens_[text] = token;
            bytes_[token] = byte_fallback_ ? unmarked(text) : text;
        }
    }
    if (tokens_.empty()) {
        model["vocab"].refuse("it must hold tokens");
    }
    find_byte_tokens(model);
    read_merges(model);
    whole_words_first_ = model["ignore_merges"].flag();
}

std::string Bpe::text_of(std::string_view spelling) const {
    return byte_fallback_ ? std::string(spelling) : unspell(spelling);
}

// Where each byte has a token, no text is unknown, so unk_token and fuse_unk change nothing.
void Bpe::find_byte_tokens(const Json& model) {
    for (int byte = 0; byte < 256; ++byte) {
        const std::string alone(1, static_cast<char>(byte));
        const auto found = tokens_.find(byte_fallback_ ? fallback_spelling(byte) : alone);
        byte_tokens_[byte] = found == tokens_.end() ? none : found->second;
        if (found != tokens_.end()) {
            bytes_[found->second] = alone;
        } else if (model["unk_token"]) {
            model["unk_token"].refuse("a token for the bytes that the vocabulary lacks is not supported");
        }
    }
}

void Bpe::read_merges(const Json& model) {
    if (!model["merges"]) {
        model["merges"].refuse("it must be a list");
    }
    int rank = 0;
    for (const Json& merge : model["merges"].items()) {
        const auto token_of = [&](const std::string& spelling) {
            const auto found = tokens_.find(text_of(spelling));
            if (found == tokens_.end()) {
                merge.refuse("the vocabulary lacks one of its tokens, or the token that they make");
            }
            return found->second;
        };
        const auto [left, right] = halves_of(merge);
        merges_[key_of(token_of(left), token_of(right))] = {rank++, token_of(left + right)};
    }
}

std::vector<int> Bpe::unmerged(std::string_view word) const {
    std::vector<int> tokens;
    while (!word.empty()) {
        const std::string character(word.substr(0, first_character(word).bytes));
        word.remove_prefix(character.size());
        if (byte_fallback_ && tokens_.count(character) != 0) {
            tokens.push_back(tokens_.at(character));
            continue;
        }
        for (const unsigned char byte : character) {
            if (byte_tokens_[byte] != none) {  // the tokenizers library, too, drops a byte that has no token
                tokens.push_back(byte_tokens_[byte]);
            }
        }
    }
    return tokens;
}

const Bpe::Merge* Bpe::merge_of(int left, int right) const {
    const auto found = merges_.find(key_of(left, right));
    return found == merges_.end() ? nullptr : &found->second;
}

// To search the whole word for each merge would take n^2 steps. So the candidates wait in a heap, and the
// tokens form a linked list. A token that is merged into its left neighbour becomes `none`.
void Bpe::merge_all(std::vector<int>& tokens) const {
    const int count = tokens.size();
    std::vector<int> previous(count);
    std::vector<int> next(count);
    std::iota(previous.begin(), previous.end(), -1);
    std::iota(next.begin(), next.end(), 1);

    using Candidate = std::pair<int, int>;  // a rank, and the place of the left token
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    const auto merge_at = [&](int left) {
        return left >= 0 && next[left] < count ? merge_of(tokens[left], tokens[next[left]]) : nullptr;
    };
    const auto consider = [&](int left) {
        if (const Merge* merge = merge_at(left)) {
            candidates.emplace(merge->rank, left);
        }
    };
    for (int left = 0; left < count; ++left) {
        consider(left);
    }
    while (!candidates.empty()) {
        const auto [rank, left] = candidates.top();
        candidates.pop();
        const Merge* merge = merge_at(left);
        if (merge == nullptr || merge->rank != rank) {
            continue;  // an earlier merge has taken one of its tokens
        }
        tokens[left] = merge->token;
        tokens[next[left]] = none;
        next[left] = next[next[left]];
        if (next[left] < count) {
            previous[next[left]] = left;
        }
        consider(previous[left]);
        consider(left);
    }
}

void Bpe::encode(std::string_view word, std::vector<int>& tokens) const {
    if (whole_words_first_) {
        if (const auto found = tokens_.find(std::string(word)); found != tokens_.end()) {
            tokens.push_back(found->second);
            return;
        }
    }
    std::vector<int> parts = unmerged(word);
    merge_all(parts);
    for (const int part : parts) {
        if (part != none) {
            tokens.push_back(part);
        }
    }
}

std::string_view Bpe::bytes_of(int token) const {
    return token >= 0 && token < static_cast<int>(bytes_.size()) ? bytes_[token] : std::string_view();
}

}  // namespace llm
