// A model's config and weights are read as transformers reads them, or refused with the cause.
#include <cmath>

#include <check/catch.hpp>
#include <llm/weights.hpp>

#include "folder.hpp"

namespace {

namespace fs = std::filesystem;
using Bits = std::vector<std::uint16_t>;
using Cases = std::vector<std::pair<std::string, std::string>>;  // a change, and the message that it brings

constexpr const char* norm = "model.norm.weight";

llm::Config config_with(const std::string& changes) {
    const Folder folder;
    folder.patch("config.json", changes);
    return llm::read_config(folder.path);
}

llm::Weights open(const Folder& folder) {
    return {folder.path, llm::read_config(folder.path)};
}

llm::Weights open_file(const std::string& bytes, const std::string& config_changes = "{}") {
    const Folder folder;
    folder.write("model.safetensors", bytes);
    folder.patch("config.json", config_changes);
    return open(folder);
}

std::string file_with(const std::string& name, const Stored& tensor) {
    Tensors tensors = llama_tensors();
    tensors[name] = tensor;
    return safetensors(tensors);
}

}  // namespace

TEST_CASE("a config gives the sizes, also as Windows saves it") {
    const Folder folder;
    if (GENERATE(false, true)) {
        folder.write("config.json", "\xEF\xBB\xBF\r\n" + folder.read("config.json") + "\r\n");
    }
    const llm::Config c = llm::read_config(folder.path);
    CHECK(std::vector{c.layers, c.width, c.mlp_width, c.query_heads, c.key_heads, c.head_size, c.vocabulary,
                      c.context} == std::vector{1, 8, 6, 2, 1, 4, 32, 100});
    CHECK(c.epsilon == 1e-5f);
    CHECK(c.tied);
    CHECK(c.rope_frequencies == std::vector{1.0f, 0.1f});
    CHECK(c.end_tokens == std::vector{2});
}

TEST_CASE("settings that a config may leave out, or add") {
    CHECK(config_with(R"({"num_key_value_heads": null})").key_heads == 2);
    CHECK_FALSE(config_with(R"({"tie_word_embeddings": null})").tied);
    CHECK(config_with(R"({"head_dim": 16})").rope_frequencies.size() == 8);
    CHECK(config_with(R"({"model_type": "mistral", "sliding_window": 40})").context == 40);

    const Folder folder;
    folder.write("generation_config.json", R"({"eos_token_id": [7, 2, 9]})");
    CHECK(llm::read_config(folder.path).end_tokens == std::vector{2, 7, 9});
}

TEST_CASE("RoPE's settings in both spellings") {
    const auto frequencies = [](const std::string& changes) { return config_with(changes).rope_frequencies; };
    CHECK(frequencies(R"({"rope_theta": null})") == std::vector{1.0f, 0.01f});
    CHECK(frequencies(
              R"({"rope_theta": null, "rope_parameters": {"rope_type": "default", "rope_theta": 4}})") ==
          std::vector{1.0f, 0.5f});
    CHECK(frequencies(R"({"rope_scaling": {"type": "linear", "factor": 2}})") == std::vector{0.5f, 0.05f});

    // Recorded from transformers. One pair stays, one is blended, and two are 8 times as slow.
    const std::vector<double> expected{1, 0.042751178, 0.00125, 0.00012500001};
    for (const std::string key : {"rope_scaling", "rope_parameters"}) {
        const std::vector<float> scaled =
            frequencies(R"({"head_dim": 8, "rope_theta": 10000, ")" + key + R"(": {
            "rope_type": "llama3", "factor": 8, "low_freq_factor": 1, "high_freq_factor": 4,
            "original_max_position_embeddings": 128}})");
        for (std::size_t i = 0; i < expected.size(); ++i) {
            CHECK(scaled.at(i) == Catch::Approx(expected[i]).epsilon(1e-6));
        }
    }
}

TEST_CASE("a config of another kind of model, or a wrong one, is refused by name") {
    const Cases cases{
        {R"({"model_type": "gpt2", "hidden_size": null})",
         R"(model_type is "gpt2", but only models of Llama's)"},
        {R"({"hidden_act": "gelu"})", R"(hidden_act is "gelu")"},
        {R"({"attention_bias": true})", "attention_bias is true, but biases"},
        {R"({"mlp_bias": true})", "mlp_bias is true"},
        {R"({"quantization_config": {"bits": 4}})", "quantised files"},
        {R"({"rope_interleaved": true})", "rope_interleaved"},
        {R"({"partial_rotary_factor": 0.5})", "partial_rotary_factor is 0.5"},
        {R"({"rope_scaling": {"rope_type": "yarn"}})", R"(rope_scaling.rope_type is "yarn")"},
        {R"({"rope_scaling": {"rope_type": "linear"}})", "rope_scaling.factor is missing"},
        {R"({"rope_theta": 0})", "rope_theta is 0"},
        {R"({"hidden_size": null})", "hidden_size is missing"},
        {R"({"hidden_size": "8"})", R"(hidden_size is "8", but it must be a whole number)"},
        {R"({"hidden_size": 4294967304})", "hidden_size is 4294967304"},
        {R"({"num_hidden_layers": 18446744073709551615})", "num_hidden_layers is 18446744073709551615"},
        {R"({"num_attention_heads": 0})", "num_attention_heads is 0"},
        {R"({"num_key_value_heads": 3})", "must divide num_attention_heads"},
        {R"({"head_dim": 5})", "an even size"},
        {R"({"eos_token_id": [2, "end"]})", "eos_token_id[1]"},
        {"[]", "its JSON is a list"}};
    for (const auto& each : cases) {
        expect_refusal(each.second, [&] { config_with(each.first); });
    }
}

TEST_CASE("a folder that holds no model says what it holds") {
    const Folder folder;
    const auto opening = [&] { open(folder); };
    expect_refusal("is empty", [] { llm::read_config(""); });
    expect_refusal("no such folder", [&] { llm::read_config(folder.path / "typo"); });
    expect_refusal("not a folder", [&] { llm::read_config(folder.path / "model.safetensors"); });

    fs::rename(folder.path / "model.safetensors", folder.path / "pytorch_model.bin");
    expect_refusal("the format of pytorch_model.bin is not supported", opening);
    fs::create_symlink("../../blobs/gone", folder.path / "model.safetensors");
    expect_refusal("model.safetensors: this link leads to no file", opening);
    folder.write("config.json", folder.read("config.json").substr(0, 50));
    expect_refusal("config.json: its JSON is damaged, cut off", opening);
    folder.write("config.json", std::string(200000, '[') + std::string(200000, ']'));
    expect_refusal("must be an object", opening);
    fs::remove(folder.path / "config.json");
    expect_refusal("no config.json", opening);
    folder.write("llama.gguf", "GGUF");
    expect_refusal("GGUF is not supported", opening);
}

TEST_CASE("each type is read as bf16, from an odd address") {
    const auto read = [](const std::string& dtype, const std::string& bytes) {
        return open_file(file_with(norm, {{8}, dtype, bytes})).read<std::uint16_t>(norm);
    };
    const Bits bits{0x3F80, 0xC020, 0x3F80, 0x3F82, 0x3F81, 0x3380, 0xC780, 0x8000};
    CHECK(read("BF16", bytes_of(bits)) == bits);
    // The third and the fourth lie halfway between two, and the sixth is fp16's smallest number.
    CHECK(read("F32", bytes_of<float>({1, -2.5, 0x1.01p0, 0x1.03p0, 0x1.014p0, 0x1p-24, -65504, -0.0})) ==
          bits);
    CHECK(read("F16", bytes_of(Bits{0x3C00, 0xC100, 0x3C04, 0x3C0C, 0x3C05, 0x0001, 0xFBFF, 0x8000})) ==
          bits);

    const std::string damaged = "model.norm.weight holds NaN or infinity";
    expect_refusal(damaged, [&] { read("BF16", bytes_of(Bits{0, 0x7FC0})); });
    expect_refusal(damaged, [&] { read("F32", bytes_of<float>({0, NAN})); });
    expect_refusal(damaged, [&] { read("F16", bytes_of(Bits{0, 0xFC00})); });
    expect_refusal(damaged, [&] { read("F16", bytes_of(Bits{0, 0x7C01})); });
}

TEST_CASE("the logits come from the embedding, or from a matrix of their own") {
    const std::string untied = R"({"tie_word_embeddings": false})";
    const Stored head{{32, 8}, "BF16", bytes_of(Bits{5})};
    const std::string both = file_with("lm_head.weight", head);
    CHECK(open_file(both, untied).read<std::uint16_t>("lm_head.weight").at(0) == 5);
    CHECK(open_file(both).read<std::uint16_t>("model.embed_tokens.weight").at(0) == 0);
    expect_refusal("lack the tensor lm_head.weight",
                   [&] { open_file(safetensors(llama_tensors()), untied); });

    Tensors only_head = llama_tensors();
    only_head.erase("model.embed_tokens.weight");
    only_head["lm_head.weight"] = head;
    CHECK(open_file(safetensors(only_head)).read<std::uint16_t>("model.embed_tokens.weight").at(0) == 5);
}

TEST_CASE("shards, behind links as in the hub's cache") {
    const Folder folder;
    Tensors first = llama_tensors();
    first.erase(norm);
    const Tensors second{{norm, {{8}, "BF16", bytes_of(Bits{1, 2, 3})}}};
    fs::remove(folder.path / "model.safetensors");
    folder.write("model.safetensors.index.json",
                 weight_map({{"1.safetensors", first}, {"2.safetensors", second}}));
    folder.write("1.safetensors", safetensors(first));
    expect_refusal("2.safetensors: this file is missing", [&] { open(folder); });

    folder.write("blob", safetensors(second));
    fs::create_symlink("blob", folder.path / "2.safetensors");
    CHECK(open(folder).read<std::uint16_t>(norm) == Bits{1, 2, 3, 0, 0, 0, 0, 0});

    folder.write("1.safetensors", safetensors(llama_tensors()));
    expect_refusal("model.norm.weight is in another shard too", [&] { open(folder); });
    folder.write("model.safetensors.index.json", weight_map({{"../1.safetensors", first}}));
    expect_refusal("the model's own folder", [&] { open(folder); });
}

TEST_CASE("tensors that are not the config's are refused") {
    expect_refusal("model.norm.weight has the shape [2, 4], but config.json calls for [8]",
                   [] { open_file(file_with(norm, {{2, 4}})); });
    expect_refusal("lack the tensor model.layers.1.",
                   [] { open_file(safetensors(llama_tensors()), R"({"num_hidden_layers": 2})"); });
    expect_refusal("q_proj.bias",
                   [] { open_file(file_with("model.layers.0.self_attn.q_proj.bias", {{8}})); });
    CHECK_NOTHROW(open_file(file_with("model.layers.0.self_attn.rotary_emb.inv_freq", {{2}, "F32"})));
}

TEST_CASE("a header that lies is refused") {
    const Cases cases{{R"({"dtype": "I8"})", R"(model.norm.weight.dtype is "I8")"},
                      {R"({"shape": [9]})", "16 bytes, but its shape [9] takes 18"},
                      {R"({"shape": [-8]})", "shape[0] is -8"},
                      {R"({"shape": [4294967296, 4294967296]})", "overflows"},
                      {R"({"data_offsets": [0]})", "two numbers"},
                      {R"({"data_offsets": [16, 0]})", "data_offsets[1] is 0"},
                      {R"({"data_offsets": [0, 18446744073709551615]})", "data_offsets[1]"},
                      {R"({"data_offsets": [0, 16]})", "overlaps another tensor"},
                      {R"({"data_offsets": [1000000, 1000016]})", "bytes after the file does"},
                      {"null", "its last 16 bytes belong to no tensor"}};
    for (const auto& each : cases) {
        const std::string changes = R"({"model.norm.weight": )" + each.first + "}";
        expect_refusal(each.second, [&] { open_file(safetensors(llama_tensors(), changes)); });
    }
}

TEST_CASE("a file that is cut off anywhere, or is something else, is refused") {
    const std::string whole = safetensors(llama_tensors());
    for (std::size_t missing = 1; missing < whole.size(); missing += missing + 50 < whole.size() ? 37 : 1) {
        expect_refusal("cut off", [&] { open_file(whole.substr(0, whole.size() - missing)); });
    }
    const Cases cases{
        {"", "this file is empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:5af5\nsize 269060552\n", "Git LFS pointer"},
        {"GGUF\x03 and so on", "this is a GGUF file"},
        {"<!doctype html>", "not a safetensors file"},
        {std::string(8, '\xFF') + whole.substr(8), "not a safetensors file"},
        {whole.substr(0, 8) + "?" + whole.substr(9), "its JSON is damaged"}};
    for (const auto& each : cases) {
        expect_refusal(each.second, [&] { open_file(each.first); });
    }
}
