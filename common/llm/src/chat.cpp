// A model's template is a program in the language Jinja. This file does not run it: it knows two layouts,
// tells them by their special tokens, and picks the default system message out of the template's text.
//
//     ChatML    <|im_start|>ROLE\nTEXT<|im_end|>\n
//     Llama 3   <|start_header_id|>ROLE<|end_header_id|>\n\nTEXT<|eot_id|>
#include <algorithm>
#include <array>
#include <ctime>

#include <llm/chat.hpp>
#include <llm/error.hpp>

#include "json.hpp"
#include "mapped_file.hpp"
#include "utf8.hpp"

namespace llm {
namespace {

namespace fs = std::filesystem;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

void append(std::vector<int>& tokens, const std::vector<int>& more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
}

std::string_view trimmed(std::string_view text) {
    const char* spaces = " \t\n\v\f\r";
    const std::size_t first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

int special(const Tokenizer& tokenizer, const std::string& spelling) {
    const int token = tokenizer.special(spelling);
    if (token < 0) {
        throw Error("the chat template needs the special token " + spelling + ", which the tokenizer lacks");
    }
    return token;
}

// transformers 5 keeps it in a file of its own. Before that it was in the settings, alone or in a list.
std::string read_template(const fs::path& folder) {
    if (const fs::path file = folder / "chat_template.jinja"; is_there(file)) {
        return std::string(MappedFile(file).bytes());
    }
    if (const fs::path file = folder / "tokenizer_config.json"; is_there(file)) {
        const Json templates = Json::read(file)["chat_template"];
        if (templates.is_text()) {
            return templates.text();
        }
        for (const Json& each : templates.items()) {
            if (each["name"].text() == "default") {
                return each["template"].text();
            }
        }
    }
    throw Error(folder, "this model has no chat template, so it can only continue a prompt");
}

// In Jinja's strings, \n is a line's end as a real one is, and \' is a quote.
std::string unescaped(std::string_view source) {
    std::string text;
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (source[i] == '\\' && i + 1 < source.size()) {
            ++i;
            text += source[i] == 'n' ? '\n' : source[i];
        } else if (source[i] != '\r') {
            text += source[i];
        }
    }
    return text;
}

// A template with variables or a step of thinking adds more than can be read off its text.
bool is_plain_chatml(std::string_view source) {
    return contains(source, "<|im_start|>assistant\n") && contains(source, "<|im_end|>") &&
           !contains(source, "% set ") && !contains(source, "%- set ") && !contains(source, "<think>");
}

// The system turn that is written out in full, with no code in it.
std::string chatml_system_message(std::string_view source) {
    const std::string_view start = "<|im_start|>system\n";
    for (std::size_t at = source.find(start); at != std::string_view::npos; at = source.find(start, at + 1)) {
        const std::string_view rest = source.substr(at + start.size());
        const std::string_view message = rest.substr(0, rest.find("<|im_end|>"));
        const auto code = {"{{", "}}", "' +", "'+", "\" +", "\"+", "' ~", "\" ~"};
        if (std::none_of(code.begin(), code.end(),
                         [&](const char* mark) { return contains(message, mark); })) {
            return std::string(message);
        }
    }
    return {};
}

// From Llama 3.1 on, the system message begins with two dates. Llama 3.2 asks the clock for the second.
std::string llama3_dates(std::string_view source) {
    const std::string first = "Cutting Knowledge Date: December 2023\n";
    if (!contains(source, first)) {
        return {};
    }
    std::array<char, 32> today{"26 Jul 2024"};
    if (contains(source, "strftime_now")) {
        const std::time_t now = std::time(nullptr);
        std::strftime(today.data(), today.size(), "%d %b %Y", std::localtime(&now));
    }
    return first + "Today Date: " + today.data() + "\n\n";
}

}  // namespace

ChatTemplate::ChatTemplate(Tokenizer tokenizer) : tokenizer_(std::move(tokenizer)) {}

ChatTemplate::ChatTemplate(const fs::path& folder, Tokenizer tokenizer) : tokenizer_(std::move(tokenizer)) {
    const std::string source = unescaped(read_template(folder));
    if (contains(source, "<|start_header_id|>assistant<|end_header_id|>\n\n") &&
        contains(source, "<|eot_id|>")) {
        llama3_ = true;
        system_preface_ = llama3_dates(source);
    } else if (is_plain_chatml(source)) {
        default_system_ = chatml_system_message(source);
    } else {
        std::string kind = "of another kind";
        for (const char* mark : {"[INST]", "<|user|>", "<start_of_turn>", "### Instruction", "<think>"}) {
            kind = contains(source, mark) ? std::string("of the kind with ") + mark : kind;
        }
        throw Error(folder,
                    "its chat template is " + kind + ", and only plain ChatML and Llama 3's are supported");
    }
    if (contains(source, "bos_token")) {
        const Json start = Json::read(folder / "tokenizer_config.json")["bos_token"];
        start_ = {special(tokenizer_, start && !start.is_text() ? start["content"].text() : start.text())};
    }
}

// The special tokens are put in by number, so nothing in the text can become one.
std::vector<int> ChatTemplate::turn(const std::string& role, std::string_view text) const {
    std::vector<int> tokens{special(tokenizer_, llama3_ ? "<|start_header_id|>" : "<|im_start|>")};
    if (llama3_) {
        append(tokens, tokenizer_.encode_plain(role));
        tokens.push_back(special(tokenizer_, "<|end_header_id|>"));
    }
    append(tokens, tokenizer_.encode_plain((llama3_ ? "\n\n" : role + "\n") + std::string(text)));
    return tokens;
}

std::vector<int> ChatTemplate::opening(std::string_view system) const {
    require_utf8(system);
    const std::string message =
        system_preface_ +
        (system.empty() ? default_system_ : std::string(llama3_ ? trimmed(system) : system));
    std::vector<int> tokens = start_;
    if (!message.empty()) {
        append(tokens, turn("system", message));
        append(tokens, closing());
    }
    return tokens;
}

std::vector<int> ChatTemplate::question(std::string_view text) const {
    require_utf8(text);  // here, so that the error counts the bytes of the user's own text
    std::vector<int> tokens = turn("user", llama3_ ? trimmed(text) : text);
    append(tokens, closing());
    append(tokens, turn("assistant", ""));
    return tokens;
}

std::vector<int> ChatTemplate::closing() const {
    std::vector<int> tokens{end_token()};
    append(tokens, tokenizer_.encode_plain(llama3_ ? "" : "\n"));
    return tokens;
}

int ChatTemplate::end_token() const {
    return special(tokenizer_, llama3_ ? "<|eot_id|>" : "<|im_end|>");
}

}  // namespace llm
