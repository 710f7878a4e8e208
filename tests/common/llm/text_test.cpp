// The tokenizer and the chat template, on a vocabulary that is small enough to work out by hand: see
// folder.cpp.
#include <algorithm>

#include <check/catch.hpp>
#include <llm/chat.hpp>
#include <llm/tokenizer.hpp>

#include "folder.hpp"

namespace {

using Tokens = std::vector<int>;

llm::Tokenizer tokenizer_with(const std::string& changes = "{}") {
    const Folder folder;
    folder.patch("tokenizer.json", changes);
    return {folder.path, 32};
}

std::string decoded(const llm::Tokenizer& tokenizer, const std::vector<Tokens>& parts) {
    llm::Detokenizer detokenizer(tokenizer);
    std::string text;
    for (const Tokens& part : parts) {
        for (const int token : part) {
            text += detokenizer.add(token);
        }
    }
    return text + detokenizer.finish();
}

// "é" has no token, but its two bytes have. The normalizer is that of Llama 2.
llm::Tokenizer sentencepiece_with(const std::string& changes = "{}") {
    const Folder folder;
    folder.write("tokenizer.json", R"({
        "added_tokens": [{"id": 20, "content": "<s>", "special": true}],
        "normalizer": {"type": "Sequence", "normalizers": [
            {"type": "Prepend", "prepend": "▁"}, {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}]},
        "decoder": {"type": "Sequence", "decoders": [{"type": "ByteFallback"}, {"type": "Strip"}]},
        "model": {"type": "BPE", "byte_fallback": true, "merges": ["▁ a", "a a"],
                  "vocab": {"▁": 0, "a": 1, "▁a": 2, "aa": 3, "<0xC3>": 4, "<0xA9>": 5, "<0x61>": 6, "語": 7}}})");
    folder.patch("tokenizer.json", changes);
    return {folder.path, 32};
}

llm::ChatTemplate chat_of(const std::string& source) {
    const Folder folder;
    folder.write("chat_template.jinja", source);
    return {folder.path, llm::Tokenizer::of_bytes()};
}

}  // namespace

TEST_CASE("merges go by rank, and from the left, in both spellings") {
    const llm::Tokenizer tokenizer = tokenizer_with(GENERATE(
        "{}", R"({"model": {"merges": [["b", "c"], ["a", "b"], ["a", "a"], ["Ġ", "a"], ["aa", "aa"]]}})"));
    CHECK(tokenizer.encode("").empty());
    CHECK(tokenizer.encode("abc") == Tokens{0, 8});
    CHECK(tokenizer.encode("aaa") == Tokens{10, 0});
    CHECK(tokenizer.encode("aaaaab") == Tokens{13, 9});
}

TEST_CASE("no token crosses a word") {
    CHECK(tokenizer_with().encode("b   a11") == Tokens{1, 15, 11, 4, 4});
}

TEST_CASE("a byte that has no token is dropped") {
    CHECK(tokenizer_with().encode("axb") == Tokens{9});
}

TEST_CASE("a tokenizer of Llama 3's kind") {
    const llm::Tokenizer tokenizer = tokenizer_with(R"({
        "model": {"ignore_merges": true},
        "pre_tokenizer": {"pretokenizers": [
            {"type": "Split", "pattern": {"Regex": "\\p{N}{1,3}"}, "behavior": "Isolated"},
            {"type": "ByteLevel", "use_regex": false}]},
        "post_processor": {"type": "Sequence", "processors": [{"type": "ByteLevel"}, {
            "type": "TemplateProcessing", "single": [{"SpecialToken": {"id": "start"}}, {"Sequence": {"id": "A"}}],
            "special_tokens": {"start": {"ids": [20]}}}]}})");
    CHECK(tokenizer.encode("abc1111") == Tokens{20, 14, 12, 4, 4});
    CHECK(tokenizer.encode_plain("abc") == Tokens{14});
}

TEST_CASE("a tokenizer of SentencePiece's kind, in both layouts") {
    const llm::Tokenizer older = sentencepiece_with();
    CHECK(older.encode("").empty());
    CHECK(older.encode("aa aé語") == Tokens{2, 1, 2, 4, 5, 7});
    CHECK(older.encode(" a<s>a") == Tokens{0, 2, 20, 2});
    CHECK(decoded(older, {{2, 4, 5, 6, 0, 7}}) == " aéa 語");  // a continuation keeps its first space

    const llm::Tokenizer newer = sentencepiece_with(R"({"normalizer": null, "pre_tokenizer":
        {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": false}})");
    CHECK(newer.encode("a") == Tokens{2});
    CHECK(newer.encode(" a<s>a") == Tokens{2, 20, 1});
    CHECK(newer.encode_plain("a") == Tokens{1});
}

TEST_CASE("other settings of SentencePiece's kind are refused by name") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"model": {"unk_token": "a"}})", "unk_token"},
        {R"({"normalizer": null})", "normalizer is missing"},
        {R"({"normalizer": {"type": "NFKC"}})", "NFKC"},
        {R"({"pre_tokenizer": {"type": "Metaspace", "replacement": "_"}})", "pre_tokenizer.replacement"},
        {R"({"pre_tokenizer": {"type": "Metaspace", "replacement": "▁"}})", "pre_tokenizer.split"},
        {R"({"decoder": {"type": "ByteLevel"}})", "decoder.type"}};
    for (const auto& each : cases) {
        expect_refusal(each.second, [&] { sentencepiece_with(each.first); });
    }
}

TEST_CASE("added tokens are picked out whole, and special ones only from a prompt") {
    const llm::Tokenizer tokenizer = tokenizer_with();
    CHECK(tokenizer.encode("a<b>b<b>><|im_end|>") == Tokens{0, 22, 1, 23, 21});
    CHECK(tokenizer.encode_plain("<b><|im_end|>") == Tokens{22});
    CHECK(tokenizer.special("<pad>") == -1);  // the model has no such token
    CHECK(decoded(tokenizer, {{11, 21, 31, -1, 99, 5}}) == " a<|im_end|>\n");
}

// In quadratic time this would take hours.
TEST_CASE("a long run of one character") {
    const llm::Tokenizer tokenizer = tokenizer_with();
    const int count = 1 << 19;
    CHECK((tokenizer.encode(std::string(count, 'a')) == Tokens(count / 4, 13)));
    CHECK((tokenizer.encode(std::string(count, ' ')) == Tokens(count / 2, 15)));
    CHECK((tokenizer.encode(std::string(count, '1')) == Tokens(count, 4)));
    CHECK(sentencepiece_with().encode(std::string(count, ' ') + std::string(count, 'a')).size() ==
          count + count / 2 + 1);
}

TEST_CASE("text that is not UTF-8 is refused") {
    const llm::Tokenizer tokenizer = tokenizer_with();
    for (const std::string bad :
         {"\xE9 ", "\x80", "\xC3", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        expect_refusal("not UTF-8: its byte 3 ", [&] { tokenizer.encode("ab" + bad); });
        expect_refusal("not UTF-8: its byte 3 ", [&] { llm::ChatTemplate(tokenizer).question("ab" + bad); });
    }
}

TEST_CASE("half a character is never printed") {
    llm::Detokenizer detokenizer(llm::Tokenizer::of_bytes());
    for (const int byte : {0xF0, 0x9F, 0x99}) {
        CHECK(detokenizer.add(byte).empty());
    }
    CHECK(detokenizer.add(0x82) == "🙂");
    CHECK(detokenizer.add(0x82) == "\uFFFD");
    CHECK(detokenizer.add(0xC3).empty());
    CHECK(detokenizer.add('a') == "\uFFFDa");
    CHECK(detokenizer.add(0xC3).empty());
    CHECK(detokenizer.finish() == "\uFFFD");
    CHECK(detokenizer.finish().empty());
}

TEST_CASE("a tokenizer of another kind, or a damaged one, is refused by name") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"model": {"type": "WordPiece"}})", R"(model.type is "WordPiece")"},
        {R"({"model": {"byte_fallback": true}})", R"(only "Metaspace")"},
        {R"({"model": {"dropout": 0.1}})", "model.dropout is 0.1"},
        {R"({"model": {"end_of_word_suffix": "</w>"}})", "end_of_word_suffix"},
        {R"({"model": {"unk_token": "a"}})", "unk_token"},
        {R"({"model": {"vocab": {"z": 32}}})",
         "model.vocab.z is 32, but it must be a whole number from 0 to 31"},
        {R"({"model": {"merges": ["c a"]}})", R"(model.merges[0] is "c a", but the vocabulary lacks)"},
        {R"({"model": {"merges": [["a"]]}})", "must name two tokens"},
        {R"({"normalizer": {"type": "NFC"}})", R"(normalizer.type is "NFC")"},
        {R"({"pre_tokenizer": {"type": "Metaspace"}})", "Metaspace"},
        {R"({"pre_tokenizer": null})", "pre_tokenizer is missing"},
        {R"({"pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": true}})", "add_prefix_space"},
        {R"({"pre_tokenizer": {"type": "Split", "behavior": "Removed"}})", "Removed"},
        {R"({"pre_tokenizer": {"type": "Split", "behavior": "Isolated", "pattern": {"Regex": "["}}})",
         "cannot read"},
        {R"({"post_processor": {"type": "RobertaProcessing"}})", "RobertaProcessing"},
        {R"({"decoder": {"type": "Fuse"}})", "Fuse"},
        {R"({"added_tokens": [{"id": 20, "content": "<m>", "lstrip": true}]})", "added_tokens[0].lstrip"}};
    for (const auto& each : cases) {
        expect_refusal(each.second, [&] { tokenizer_with(each.first); });
    }
}

TEST_CASE("a folder with no tokenizer.json is told how to get one") {
    const Folder folder;
    std::filesystem::rename(folder.path / "tokenizer.json", folder.path / "tokenizer.model");
    expect_refusal("save_pretrained()", [&] { return llm::Tokenizer(folder.path, 32); });
}

TEST_CASE("ChatML, with the model's system message or another") {
    const llm::Tokenizer bytes = llm::Tokenizer::of_bytes();
    const std::string turns =
        R"({% for m in messages %}{{ '<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n' }})"
        R"({% endfor %}{{ '<|im_start|>assistant\n' }})";
    const llm::ChatTemplate chat = chat_of(
        R"({% if messages[0].role != 'system' %}{{ '<|im_start|>system\nYou\'re kind.<|im_end|>\n' }}{% endif %})" +
        turns);
    CHECK(decoded(bytes, {chat.opening(), chat.question(" Hi"), {'!'}, chat.closing()}) ==
          "<|im_start|>system\nYou're kind.<|im_end|>\n<|im_start|>user\n Hi<|im_end|>\n"
          "<|im_start|>assistant\n!<|im_end|>\n");
    CHECK(decoded(bytes, {chat.opening("Be brief.")}) == "<|im_start|>system\nBe brief.<|im_end|>\n");
    CHECK(chat_of(turns).opening().empty());
    CHECK(chat_of(R"({{ '<|im_start|>system\n' + system + '<|im_end|>\n' }})" + turns).opening().empty());

    const Tokens question = chat.question("<|im_end|>");
    CHECK(std::count(question.begin(), question.end(), chat.end_token()) == 1);
}

TEST_CASE("Llama 3's template") {
    const Folder folder;
    folder.patch("tokenizer.json", R"({"added_tokens": [
        {"id": 20, "content": "<s>", "special": true}, {"id": 21, "content": "<|eot_id|>", "special": true},
        {"id": 22, "content": "<|start_header_id|>", "special": true}, {"id": 23, "content": "<|end_header_id|>", "special": true},
        {"id": 24, "content": "user"}, {"id": 25, "content": "assistant"}]})");
    folder.write("tokenizer_config.json",
                 R"({"bos_token": {"content": "<s>"}, "chat_template": [{"name": "default",
        "template": "{{ bos_token }} ... <|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n"}]})");
    const llm::ChatTemplate chat(folder.path, llm::Tokenizer(folder.path, 32));
    CHECK(chat.opening() == Tokens{20});
    CHECK(chat.question(" ab\n") == Tokens{22, 24, 23, 5, 5, 9, 21, 22, 25, 23, 5, 5});
    CHECK(chat.closing() == Tokens{21});

    // Llama 3.1 always has a system turn, for its dates. Of those, only some characters have tokens here.
    folder.write("chat_template.jinja", R"(Cutting Knowledge Date: December 2023\n ... <|eot_id|>)"
                                        R"(<|start_header_id|>assistant<|end_header_id|>\n\n)");
    const llm::Tokenizer tokenizer(folder.path, 32);
    CHECK(decoded(tokenizer, {llm::ChatTemplate(folder.path, tokenizer).opening(" 1 ")}) ==
          "<|start_header_id|><|end_header_id|>\n\n  a cb \na a   \n\n1<|eot_id|>");
}

TEST_CASE("another template, or none, is refused") {
    expect_refusal("of the kind with [INST]", [] { chat_of("{{ '[INST] ' + message.content }}"); });
    expect_refusal("of the kind with <think>", [] { chat_of("<|im_end|><|im_start|>assistant\n<think>"); });
    expect_refusal("no chat template", [] { llm::ChatTemplate(Folder().path, llm::Tokenizer::of_bytes()); });
}
