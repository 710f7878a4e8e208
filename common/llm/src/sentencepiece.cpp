#include "sentencepiece.hpp"

#include <vector>

#include "splitter.hpp"

namespace llm {
namespace {

constexpr std::string_view mark = "\xE2\x96\x81";  // U+2581

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

void require(const Json& setting, std::string_view text) {
    if (!setting.is_text() || setting.text() != text) {
        setting.refuse("with byte_fallback, only \"" + std::string(text) + "\" is supported here");
    }
}

}  // namespace

// Older files ask for the marks in their normalizer, and newer ones in their pre-tokenizer.
SpaceMarker::SpaceMarker(const Json& tokenizer) {
    if (!tokenizer["pre_tokenizer"]) {
        read_normalizer(tokenizer["normalizer"]);
        return;
    }
    read_metaspace(tokenizer["pre_tokenizer"]);
    for (const Json& step : steps_of(tokenizer["normalizer"], "normalizers")) {
        step["type"].refuse("no normalizer is supported beside Metaspace");
    }
}

void SpaceMarker::read_normalizer(const Json& normalizer) {
    const std::vector<Json> steps = steps_of(normalizer, "normalizers");
    if (steps.empty() || steps.size() > 2) {
        normalizer.refuse(R"(with byte_fallback, it must be "Replace", or "Prepend" and "Replace")");
    }
    if (steps.size() == 2) {
        require(steps.front()["type"], "Prepend");
        require(steps.front()["prepend"], mark);
        prefix_ = Prefix::always;
    }
    require(steps.back()["type"], "Replace");
    require(steps.back()["pattern"]["String"], " ");
    require(steps.back()["content"], mark);
}

void SpaceMarker::read_metaspace(const Json& step) {
    require(step["type"], "Metaspace");
    require(step["replacement"], mark);
    if (step["split"].flag(true)) {
        step["split"].refuse("only false is supported");
    }
    const Json scheme = step["prepend_scheme"];
    if (scheme.text() == "always") {
        prefix_ = Prefix::if_missing;
    } else if (scheme.text() == "first") {
        prefix_ = Prefix::if_missing_and_first;
    } else if (scheme.text() != "never") {
        scheme.refuse(R"(it must be "always", "first" or "never")");
    }
}

std::string SpaceMarker::marked(std::string_view text, bool first) const {
    const std::string result = replaced(text, " ", mark);
    const bool missing = result.compare(0, mark.size(), mark) != 0;
    const bool prefixed = prefix_ == Prefix::always || (prefix_ == Prefix::if_missing && missing) ||
                          (prefix_ == Prefix::if_missing_and_first && missing && first);
    return prefixed && !text.empty() ? std::string(mark) + result : result;
}

std::string unmarked(std::string_view text) {
    return replaced(text, mark, " ");
}

}  // namespace llm
