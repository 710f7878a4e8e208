#include "splitter.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include <llm/error.hpp>

namespace llm {
namespace {

// GPT-2's words: an ending such as 'll; letters, digits or signs, each with the space before them; or spaces.
constexpr const char* gpt2_words =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

// The patterns are written for Oniguruma, whose \s is Unicode's white space. PCRE2's also has U+180E, a sign
// inside Mongolian words. So \s and \S are spelled out.
std::string with_unicode_spaces(const std::string& regex) {
    const std::string spaces = R"(\t-\r\x{85}\p{Z})";
    std::string result;
    bool in_brackets = false;
    for (std::size_t i = 0; i < regex.size();) {
        const std::string item = regex.substr(i, regex[i] == '\\' ? 2 : 1);
        i += item.size();
        in_brackets = item == "[" || (in_brackets && item != "]");
        if (item == R"(\s)") {
            result += in_brackets ? spaces : "[" + spaces + "]";
        } else {
            result += item == R"(\S)" && !in_brackets ? "[^" + spaces + "]" : item;
        }
    }
    return result;
}

std::string describe_pcre2(int error) {
    std::array<PCRE2_UCHAR, 256> text{};
    pcre2_get_error_message(error, text.data(), text.size());
    return reinterpret_cast<const char*>(text.data());
}

}  // namespace

class Splitter::Pattern {
public:
    Pattern(const std::string& written, const Json& source) : code_(nullptr, pcre2_code_free) {
        const std::string regex = with_unicode_spaces(written);
        int error = 0;
        PCRE2_SIZE where = 0;
        code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(regex.data()), regex.size(),
                                  PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C, &error, &where, nullptr));
        if (!code_) {
            source.refuse("PCRE2 cannot read that pattern: " + describe_pcre2(error));
        }
    }

    // Each match is a piece, and so is each stretch between two.
    void cut(std::string_view text, std::vector<std::string_view>& pieces) const {
        const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
            pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
        for (std::size_t done = 0; done < text.size();) {
            // Without NO_UTF_CHECK, each match would first read all the rest of the text.
            const int result =
                pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), done,
                            PCRE2_NOTEMPTY | PCRE2_NO_UTF_CHECK, match.get(), nullptr);
            if (result == PCRE2_ERROR_NOMATCH) {
                pieces.push_back(text.substr(done));
                return;
            }
            if (result < 0) {
                throw Error("the tokenizer's pattern cannot cut this text into words: " +
                            describe_pcre2(result));
            }
            const PCRE2_SIZE* found = pcre2_get_ovector_pointer(match.get());
            if (found[0] > done) {
                pieces.push_back(text.substr(done, found[0] - done));
            }
            pieces.push_back(text.substr(found[0], found[1] - found[0]));
            done = found[1];
        }
    }

private:
    std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code_;
};

std::vector<Json> steps_of(const Json& part, const std::string& key) {
    return part && part["type"].text() != "Sequence" ? std::vector{part} : part[key].items();
}

Splitter::Splitter(const Json& pre_tokenizer) {
    bool in_bytes = false;
    for (const Json& step : steps_of(pre_tokenizer, "pretokenizers")) {
        if (in_bytes) {
            step["type"].refuse("no step after ByteLevel is supported");
        }
        add_step(step);
        in_bytes = step["type"].text() == "ByteLevel";
    }
    if (!in_bytes) {
        pre_tokenizer.refuse("without model.byte_fallback, it must end with a ByteLevel step");
    }
}

void Splitter::add_step(const Json& step) {
    const std::string type = step["type"].text();
    if (type == "Digits") {
        const char* digits = step["individual_digits"].flag() ? R"(\p{N})" : R"(\p{N}+)";
        patterns_.push_back(std::make_shared<Pattern>(digits, step));
    } else if (type == "Split") {
        if (step["behavior"].text() != "Isolated") {
            step["behavior"].refuse(R"(only "Isolated" is supported)");
        }
        const Json regex = step["pattern"]["Regex"];
        patterns_.push_back(std::make_shared<Pattern>(regex.text(), regex));
    } else if (type == "ByteLevel") {
        if (step["add_prefix_space"].flag()) {
            step["add_prefix_space"].refuse("that is not supported");
        }
        if (step["use_regex"].flag(true)) {
            patterns_.push_back(std::make_shared<Pattern>(gpt2_words, step));
        }
    } else {
        step["type"].refuse(
            R"(without model.byte_fallback, only "Digits", "Split" and "ByteLevel" are supported)");
    }
}

std::vector<std::string_view> Splitter::words(std::string_view text) const {
    std::vector<std::string_view> pieces{text};
    for (const auto& pattern : patterns_) {
        std::vector<std::string_view> smaller;
        for (const std::string_view piece : pieces) {
            pattern->cut(piece, smaller);
        }
        pieces = std::move(smaller);
    }
    return pieces;
}

}  // namespace llm
