#include <algorithm>
#include <cmath>
#include <limits>

#include <llm/config.hpp>
#include <llm/error.hpp>

#include "json.hpp"
#include "mapped_file.hpp"

namespace llm {
namespace {

namespace fs = std::filesystem;

// Far beyond any model, and small enough that no product of two sizes overflows 64 bits.
constexpr int most_layers = 1024;
constexpr int most_heads = 1024;
constexpr int largest_head = 1024;
constexpr int longest_side = 1 << 20;  // of a matrix
constexpr int longest_context = 1 << 30;

void require_model_folder(const fs::path& folder) {
    const std::string gguf = "GGUF is not supported. ./steps model fetches a folder of safetensors";
    if (folder.empty()) {
        throw Error("the name of the model's folder is empty");
    }
    if (!is_there(folder)) {
        throw Error(folder, "there is no such folder. ./steps model fetches a model, and prints its folder");
    }
    if (!fs::is_directory(folder)) {
        throw Error(folder,
                    folder.extension() == ".gguf" ? gguf : "this is not a folder. Name the model's folder");
    }
    if (is_there(folder / "config.json")) {
        return;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".gguf") {
            throw Error(entry.path(), gguf);
        }
    }
    throw Error(folder, is_there(folder / "snapshots")
                            ? "the model itself is in a folder under snapshots/"
                            : "there is no config.json here, so it is not a model's folder");
}

void require_llama(const Json& json) {
    const Json type = json["model_type"];
    if (!type.is_text() || (type.text() != "llama" && type.text() != "mistral")) {
        type.refuse(R"(only models of Llama's kind are supported: "llama" and "mistral")");
    }
    if (const Json activation = json["hidden_act"]; activation && activation.text() != "silu") {
        activation.refuse(R"(only "silu" is supported)");
    }
    for (const char* key : {"attention_bias", "mlp_bias"}) {
        if (json[key].flag()) {
            json[key].refuse("biases are not supported");
        }
    }
    if (const Json interleaved = json["rope_interleaved"]; interleaved.flag()) {
        interleaved.refuse("only RoPE on the two halves of a head is supported");
    }
    if (const Json quantised = json["quantization_config"]) {
        quantised.refuse("quantised files are not supported. Use the model that they were made from");
    }
}

void read_heads(const Json& json, Config& config) {
    config.query_heads = json["num_attention_heads"].whole(1, most_heads);
    const Json key_heads = json["num_key_value_heads"];
    config.key_heads = key_heads ? key_heads.whole(1, most_heads) : config.query_heads;
    if (config.query_heads % config.key_heads != 0) {
        key_heads.refuse("it must divide num_attention_heads, which is " +
                         std::to_string(config.query_heads));
    }
    const Json size = json["head_dim"];
    config.head_size = size ? size.whole(2, largest_head) : config.width / config.query_heads;
    if (config.head_size == 0 || config.head_size % 2 != 0 || config.head_size > largest_head) {
        (size ? size : json["hidden_size"])
            .refuse("that gives heads of " + std::to_string(config.head_size) +
                    " numbers, and they need an even size from 2 to " + std::to_string(largest_head));
    }
}

// Llama 3 stretches its context by slowing the pairs that turn only a few times in the context that it was
// first trained on. Those that turn often stay as they are, and those between get a blend.
void scale_as_llama3(const Json& rope, std::vector<float>& frequencies) {
    const double factor = rope["factor"].positive();
    const double few = rope["low_freq_factor"].positive();
    const double often = rope["high_freq_factor"].positive();
    const double first_context = rope["original_max_position_embeddings"].positive();
    if (often <= few) {
        rope["high_freq_factor"].refuse("it must be above low_freq_factor");
    }
    for (float& frequency : frequencies) {
        const double turns = first_context * frequency / (2 * M_PI);
        const double kept = std::clamp((turns - few) / (often - few), 0.0, 1.0);
        frequency *= kept + (1 - kept) / factor;
    }
}

// transformers 4 writes rope_theta and rope_scaling, and transformers 5 puts both into rope_parameters.
std::vector<float> read_rope(const Json& json, int head_size) {
    const Json rope = json["rope_scaling"] ? json["rope_scaling"] : json["rope_parameters"];
    const auto setting = [&](const std::string& key) {
        return rope[key]                      ? rope[key]
               : json["rope_parameters"][key] ? json["rope_parameters"][key]
                                              : json[key];
    };
    if (const Json part = setting("partial_rotary_factor"); part && part.positive() != 1) {
        part.refuse("only RoPE on the whole of a head is supported");
    }
    const Json theta = setting("rope_theta");
    std::vector<float> frequencies = rope_frequencies(head_size, theta ? theta.positive() : 10000);

    const Json type = rope["rope_type"] ? rope["rope_type"] : rope["type"];
    const std::string scaling = type || rope["factor"] ? type.text() : "default";
    if (scaling == "linear") {
        for (float& frequency : frequencies) {
            frequency /= rope["factor"].positive();
        }
    } else if (scaling == "llama3") {
        scale_as_llama3(rope, frequencies);
    } else if (scaling != "default") {
        type.refuse(R"(only "default", "linear" and "llama3" are supported)");
    }
    return frequencies;
}

void add_end_tokens(const Json& json, Config& config) {
    const Json ends = json["eos_token_id"];
    for (const Json& end : ends && !ends.is_list() ? std::vector{ends} : ends.items()) {
        const int token = end.whole(0, std::numeric_limits<int>::max());
        if (!config.is_end(token)) {
            config.end_tokens.push_back(token);
        }
    }
}

}  // namespace

bool Config::is_end(int token) const {
    return std::find(end_tokens.begin(), end_tokens.end(), token) != end_tokens.end();
}

std::vector<float> rope_frequencies(int head_size, double theta) {
    std::vector<float> frequencies(head_size / 2);
    for (int pair = 0; pair < head_size / 2; ++pair) {
        frequencies[pair] = std::pow(theta, -2.0 * pair / head_size);
    }
    return frequencies;
}

// What a file may leave out gets the value that transformers gives to a Llama.
Config read_config(const fs::path& folder) {
    require_model_folder(folder);
    const Json json = Json::read(folder / "config.json");
    require_llama(json);

    Config config;
    config.layers = json["num_hidden_layers"].whole(1, most_layers);
    config.width = json["hidden_size"].whole(1, longest_side);
    config.mlp_width = json["intermediate_size"].whole(1, longest_side);
    config.vocabulary = json["vocab_size"].whole(1, longest_side);
    read_heads(json, config);
    config.epsilon = json["rms_norm_eps"] ? json["rms_norm_eps"].positive() : 1e-6;
    config.tied = json["tie_word_embeddings"].flag();
    config.rope_frequencies = read_rope(json, config.head_size);

    const Json context = json["max_position_embeddings"];
    config.context = context ? context.whole(1, longest_context) : 2048;
    // Mistral looks only so far back. Until a text is longer than that, it is a Llama.
    if (const Json window = json["sliding_window"]; window && json["model_type"].text() == "mistral") {
        config.context = std::min<int>(config.context, window.whole(1, longest_context));
    }

    add_end_tokens(json, config);
    if (const fs::path file = folder / "generation_config.json"; is_there(file)) {
        add_end_tokens(Json::read(file), config);
    }
    return config;
}

}  // namespace llm
