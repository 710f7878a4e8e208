// Text becomes tokens in three steps. The added tokens, such as <|im_end|>, are picked out whole. The text
// between them is cut into words (splitter.hpp), or has its spaces marked and stays one word
// (sentencepiece.hpp). Each word's bytes are merged into tokens (bpe.hpp).
#include <limits>
#include <optional>
#include <set>
#include <utility>

#include <llm/error.hpp>
#include <llm/tokenizer.hpp>

#include "bpe.hpp"
#include "mapped_file.hpp"
#include "sentencepiece.hpp"
#include "splitter.hpp"
#include "utf8.hpp"

namespace llm {
namespace {

constexpr const char* replacement = "\xEF\xBF\xBD";  // U+FFFD

struct AddedToken {
    std::string text;
    int token;
    bool special;  // it gives a text its structure, and is no part of what the text says
};

std::vector<AddedToken> read_added_tokens(const Json& list, int vocabulary) {
    std::vector<AddedToken> added;
    for (const Json& entry : list.items()) {
        for (const char* key : {"single_word", "lstrip", "rstrip"}) {
            if (entry[key].flag()) {
                entry[key].refuse("that is not supported");
            }
        }
        // Some tokenizers have a token for padding that their model has no row for.
        const int token = entry["id"].whole(0, std::numeric_limits<int>::max());
        if (token < vocabulary && !entry["content"].text().empty()) {
            added.push_back({entry["content"].text(), token, entry["special"].flag()});
        }
    }
    return added;
}

// The template for a single text is a list such as [<|begin_of_text|>, the text].
std::vector<int> read_start_tokens(const Json& post_processor, int vocabulary) {
    std::vector<int> start;
    for (const Json& step : steps_of(post_processor, "processors")) {
        if (step["type"].text() == "ByteLevel") {
            continue;  // it changes no token
        }
        if (step["type"].text() != "TemplateProcessing") {
            step["type"].refuse(R"(only "ByteLevel" and "TemplateProcessing" are supported)");
        }
        std::vector<Json> parts = step["single"].items();
        if (parts.empty() || !parts.back()["Sequence"]) {
            step["single"].refuse("it must end with the text: a token after every text is not supported");
        }
        parts.pop_back();
        for (const Json& part : parts) {
            for (const Json& token :
                 step["special_tokens"][part["SpecialToken"]["id"].text()]["ids"].items()) {
                start.push_back(token.whole(0, vocabulary - 1));
            }
        }
    }
    return start;
}

// Bpe::bytes_of() does the work of these steps, except for "Strip". That drops the space before a whole text,
// and what a model writes is never a whole text: it goes on from a prompt.
void require_known_decoder(const Json& decoder, bool sentencepiece) {
    const std::set<std::string> known =
        sentencepiece ? std::set<std::string>{"Replace", "Metaspace", "ByteFallback", "Fuse", "Strip"}
                      : std::set<std::string>{"ByteLevel"};
    for (const Json& step : steps_of(decoder, "decoders")) {
        if (known.count(step["type"].text()) == 0) {
            step["type"].refuse("that is not supported for this kind of BPE");
        }
    }
}

}  // namespace

struct Tokenizer::Tables {
    Bpe bpe;
    Splitter splitter;
    std::optional<SpaceMarker> marker;  // in place of the splitter
    std::vector<AddedToken> added;
    std::vector<int> start;

    // The longest that the text begins with, or null.
    const AddedToken* added_at(std::string_view text) const {
        const AddedToken* longest = nullptr;
        for (const AddedToken& each : added) {
            if (each.text[0] == text[0] && text.substr(0, each.text.size()) == each.text &&
                (longest == nullptr || each.text.size() > longest->text.size())) {
                longest = &each;
            }
        }
        return longest;
    }

    void encode_words(std::string_view text, bool first, std::vector<int>& tokens) const {
        if (marker) {
            bpe.encode(marker->marked(text, first), tokens);
            return;
        }
        for (const std::string_view word : splitter.words(text)) {
            bpe.encode(word, tokens);
        }
    }

    void encode(std::string_view text, bool is_prompt, std::vector<int>& tokens) const {
        require_utf8(text);
        std::size_t done = 0;
        for (std::size_t at = 0; at < text.size();) {
            const AddedToken* found = added_at(text.substr(at));
            if (found != nullptr && (is_prompt || !found->special)) {
                encode_words(text.substr(done, at - done), is_prompt && done == 0, tokens);
                tokens.push_back(found->token);
                done = at + found->text.size();
            }
            at += found != nullptr ? found->text.size() : 1;
        }
        encode_words(text.substr(done), is_prompt && done == 0, tokens);
    }
};

Tokenizer::Tokenizer(std::shared_ptr<const Tables> tables) : tables_(std::move(tables)) {}

Tokenizer::Tokenizer(const std::filesystem::path& folder, int vocabulary) {
    if (!is_there(folder / "tokenizer.json")) {
        throw Error(folder,
                    "there is no tokenizer.json here, and no other file of a tokenizer is supported. "
                    "In transformers, the tokenizer's own save_pretrained() writes one");
    }
    const Json json = Json::read(folder / "tokenizer.json");
    Tables tables;
    tables.bpe = Bpe(json["model"], vocabulary);
    if (json["model"]["byte_fallback"].flag()) {
        tables.marker.emplace(json);
    } else {
        tables.splitter = Splitter(json["pre_tokenizer"]);
        for (const Json& step : steps_of(json["normalizer"], "normalizers")) {
            step["type"].refuse("without model.byte_fallback, no normalizer is supported");
        }
    }
    require_known_decoder(json["decoder"], tables.marker.has_value());
    tables.added = read_added_tokens(json["added_tokens"], vocabulary);
    tables.start = read_start_tokens(json["post_processor"], vocabulary);
    tables_ = std::make_shared<const Tables>(std::move(tables));
}

Tokenizer Tokenizer::of_bytes() {
    Tables tables;
    tables.added = {{"<|im_start|>", 256, true}, {"<|im_end|>", 257, true}};
    return Tokenizer(std::make_shared<const Tables>(std::move(tables)));
}

std::vector<int> Tokenizer::encode(std::string_view text) const {
    std::vector<int> tokens = tables_->start;
    tables_->encode(text, /*is_prompt=*/true, tokens);
    return tokens;
}

std::vector<int> Tokenizer::encode_plain(std::string_view text) const {
    std::vector<int> tokens;
    tables_->encode(text, /*is_prompt=*/false, tokens);
    return tokens;
}

int Tokenizer::special(std::string_view spelling) const {
    for (const AddedToken& each : tables_->added) {
        if (each.special && each.text == spelling) {
            return each.token;
        }
    }
    return -1;
}

std::string_view Tokenizer::bytes_of(int token) const {
    for (const AddedToken& each : tables_->added) {
        if (each.token == token) {
            return each.text;
        }
    }
    return tables_->bpe.bytes_of(token);
}

Detokenizer::Detokenizer(Tokenizer tokenizer) : tokenizer_(std::move(tokenizer)) {}

std::string Detokenizer::add(int token) {
    waiting_ += tokenizer_.bytes_of(token);
    std::string text;
    while (!waiting_.empty()) {
        const Character character = first_character(waiting_);
        if (character.state == Character::State::unfinished) {
            break;
        }
        text +=
            character.state == Character::State::whole ? waiting_.substr(0, character.bytes) : replacement;
        waiting_.erase(0, character.bytes);
    }
    return text;
}

std::string Detokenizer::finish() {
    return std::exchange(waiting_, "").empty() ? "" : replacement;
}

}  // namespace llm
