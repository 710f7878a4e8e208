#include <cstring>
#include <map>
#include <set>

#include <llm/error.hpp>
#include <llm/weights.hpp>

#include "json.hpp"
#include "safetensors.hpp"

namespace llm {
namespace {

namespace fs = std::filesystem;

constexpr const char* embedding = "model.embed_tokens.weight";
constexpr const char* head = "lm_head.weight";

// A large model comes in several files, or shards, which an index lists.
std::set<fs::path> weight_files(const fs::path& folder) {
    if (const fs::path single = folder / "model.safetensors"; is_there(single)) {
        return {single};
    }
    if (const fs::path index = folder / "model.safetensors.index.json"; is_there(index)) {
        std::set<fs::path> shards;
        for (const auto& [tensor, shard] : Json::read(index)["weight_map"].members()) {
            if (fs::path(shard.text()).has_parent_path()) {
                shard.refuse("it must name a file in the model's own folder");
            }
            shards.insert(folder / shard.text());
        }
        return shards;
    }
    std::string message = "there is neither model.safetensors nor model.safetensors.index.json here";
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path extension = entry.path().extension();
        if (extension == ".bin" || extension == ".pth" || extension == ".gguf") {
            message += ", and the format of " + entry.path().filename().string() + " is not supported";
            break;
        }
    }
    throw Error(folder, message);
}

// All the tensors of a Llama.
std::map<std::string, Shape> shapes_for(const Config& config) {
    const int width = config.width;
    const int queries = config.query_heads * config.head_size;
    const int keys = config.key_heads * config.head_size;
    std::map<std::string, Shape> shapes;
    shapes[embedding] = {config.vocabulary, width};
    for (int layer = 0; layer < config.layers; ++layer) {
        const std::string prefix = "model.layers." + std::to_string(layer) + ".";
        shapes[prefix + "input_layernorm.weight"] = {width};
        shapes[prefix + "self_attn.q_proj.weight"] = {queries, width};
        shapes[prefix + "self_attn.k_proj.weight"] = {keys, width};
        shapes[prefix + "self_attn.v_proj.weight"] = {keys, width};
        shapes[prefix + "self_attn.o_proj.weight"] = {width, queries};
        shapes[prefix + "post_attention_layernorm.weight"] = {width};
        shapes[prefix + "mlp.gate_proj.weight"] = {config.mlp_width, width};
        shapes[prefix + "mlp.up_proj.weight"] = {config.mlp_width, width};
        shapes[prefix + "mlp.down_proj.weight"] = {width, config.mlp_width};
    }
    shapes["model.norm.weight"] = {width};
    if (!config.tied) {
        shapes[head] = {config.vocabulary, width};
    }
    return shapes;
}

// Infinity and NaN have all 8 bits of the exponent set.
bool all_finite(const void* bfloats, std::size_t count) {
    bool finite = true;
    for (std::size_t i = 0; i < count; ++i) {
        std::uint16_t bits = 0;
        std::memcpy(&bits, static_cast<const char*>(bfloats) + 2 * i, 2);
        finite &= (bits & 0x7F80) != 0x7F80;
    }
    return finite;
}

}  // namespace

struct Weights::Tensors {
    fs::path folder;
    std::map<std::string, Tensor> by_name;

    const Tensor& at(const std::string& name) const {
        const auto found = by_name.find(name);
        if (found == by_name.end()) {
            throw Error(folder, "the weights lack the tensor " + name);
        }
        return found->second;
    }
};

Weights::Weights(const fs::path& folder, const Config& config) {
    Tensors tensors{folder, {}};
    for (const fs::path& file : weight_files(folder)) {
        for (const Tensor& tensor : read_safetensors(file)) {
            if (!tensors.by_name.emplace(tensor.name, tensor).second) {
                throw Error(file, tensor.name + " is in another shard too");
            }
        }
    }
    // A tied matrix may be stored under either of its names, or under both.
    if (config.tied && tensors.by_name.count(head) != 0) {
        tensors.by_name.emplace(embedding, tensors.at(head));
        tensors.by_name.erase(head);
    }

    const std::map<std::string, Shape> shapes = shapes_for(config);
    for (const auto& [name, shape] : shapes) {
        if (tensors.at(name).shape != shape) {
            throw Error(folder, name + " has the shape " + describe(tensors.at(name).shape) +
                                    ", but config.json calls for " + describe(shape));
        }
    }
    // To leave a tensor out, such as a bias, would be to run another model. Old files also store RoPE's
    // frequencies, which follow from the config.
    for (const auto& [name, tensor] : tensors.by_name) {
        if (shapes.count(name) == 0 && name.find("rotary_emb.") == std::string::npos) {
            throw Error(folder, "the weights have a tensor " + name +
                                    ", for which a Llama with this config.json has no use");
        }
    }
    tensors_ = std::make_shared<const Tensors>(std::move(tensors));
}

std::size_t Weights::count(const std::string& name) const {
    return tensors_->at(name).count();
}

void Weights::read_into(const std::string& name, void* bfloats) const {
    tensors_->at(name).copy_as_bf16(bfloats);
    // One such weight would spoil every logit, and the kernels would get the blame.
    if (!all_finite(bfloats, count(name))) {
        throw Error(tensors_->folder, name + " holds NaN or infinity, so the weights are damaged");
    }
}

}  // namespace llm
