#include "folder.hpp"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include <check/catch.hpp>
#include <llm/error.hpp>

namespace {

constexpr const char* config = R"({
    "model_type": "llama", "hidden_act": "silu", "num_hidden_layers": 1, "hidden_size": 8, "intermediate_size": 6,
    "num_attention_heads": 2, "num_key_value_heads": 1, "vocab_size": 32, "max_position_embeddings": 100,
    "rms_norm_eps": 1e-05, "rope_theta": 100, "tie_word_embeddings": true, "eos_token_id": 2
})";

// Ġ spells a space and Ċ a line's end. Ã and © spell the two bytes of é. No other byte has a token.
constexpr const char* tokenizer = R"({
    "added_tokens": [
        {"id": 20, "content": "<|im_start|>", "special": true}, {"id": 21, "content": "<|im_end|>", "special": true},
        {"id": 22, "content": "<b>"}, {"id": 23, "content": "<b>>"}, {"id": 32, "content": "<pad>", "special": true}],
    "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
        {"type": "Digits", "individual_digits": true}, {"type": "ByteLevel", "add_prefix_space": false}]},
    "decoder": {"type": "ByteLevel"},
    "model": {
        "type": "BPE",
        "vocab": {"a": 0, "b": 1, "c": 2, "Ġ": 3, "1": 4, "Ċ": 5, "Ã": 6, "©": 7,
                  "bc": 8, "ab": 9, "aa": 10, "Ġa": 11, "11": 12, "aaaa": 13, "abc": 14, "ĠĠ": 15},
        "merges": ["b c", "a b", "a a", "Ġ a", "1 1", "aa aa", "Ġ Ġ"]}
})";

}  // namespace

Folder::Folder() {
    std::string name = std::filesystem::temp_directory_path() / "llm-test-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path = name;
    write("config.json", config);
    write("model.safetensors", safetensors(llama_tensors()));
    write("tokenizer.json", tokenizer);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

std::string Folder::read(const std::string& file) const {
    std::ifstream stream(path / file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

void Folder::write(const std::string& file, const std::string& bytes) const {
    std::ofstream(path / file, std::ios::binary) << bytes;
}

void Folder::patch(const std::string& file, const std::string& changes) const {
    nlohmann::json json = nlohmann::json::parse(read(file));
    json.merge_patch(nlohmann::json::parse(changes));
    write(file, json.dump());
}

Tensors llama_tensors() {
    const std::string layer = "model.layers.0.";
    return {{"model.embed_tokens.weight", {{32, 8}}},
            {layer + "input_layernorm.weight", {{8}}},
            {layer + "self_attn.q_proj.weight", {{8, 8}}},
            {layer + "self_attn.k_proj.weight", {{4, 8}}},
            {layer + "self_attn.v_proj.weight", {{4, 8}}},
            {layer + "self_attn.o_proj.weight", {{8, 8}}},
            {layer + "post_attention_layernorm.weight", {{8}}},
            {layer + "mlp.gate_proj.weight", {{6, 8}}},
            {layer + "mlp.up_proj.weight", {{6, 8}}},
            {layer + "mlp.down_proj.weight", {{8, 6}}},
            {"model.norm.weight", {{8}}}};
}

std::string safetensors(const Tensors& tensors, const std::string& changes) {
    nlohmann::json header = {{"__metadata__", {{"format", "pt"}}}};
    std::string data;
    for (const auto& [name, tensor] : tensors) {
        std::size_t size = tensor.dtype == "F32" ? 4 : 2;
        for (const int side : tensor.shape) {
            size *= side;
        }
        header[name] = {{"dtype", tensor.dtype},
                        {"shape", tensor.shape},
                        {"data_offsets", {data.size(), data.size() + size}}};
        data += tensor.bytes + std::string(size - tensor.bytes.size(), '\0');
    }
    header.merge_patch(nlohmann::json::parse(changes));
    std::string text = header.dump();
    text.resize(text.size() | 1, ' ');
    return bytes_of<std::uint64_t>({text.size()}) + text + data;
}

std::string weight_map(const std::map<std::string, Tensors>& shards) {
    nlohmann::json index;
    for (const auto& [file, tensors] : shards) {
        for (const auto& [name, tensor] : tensors) {
            index["weight_map"][name] = file;
        }
    }
    return index.dump();
}

void expect_refusal(const std::string& cause, const std::function<void()>& action) {
    std::string message = "no error";
    try {
        action();
    } catch (const llm::Error& error) {
        message = error.what();
    }
    CAPTURE(cause, message);
    CHECK(message.find(cause) != std::string::npos);
}
