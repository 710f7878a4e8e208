// A model's weights, from the one or several safetensors files in its folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <llm/config.hpp>

namespace llm {

class Weights {
public:
    // Reads only the files' headers. Throws Error unless they hold just the tensors that the config calls
    // for, in the right shapes.
    Weights(const std::filesystem::path& folder, const Config& config);

    // The tensor of a name such as "model.layers.0.mlp.up_proj.weight", rounded to bf16 if it is stored as
    // fp16 or float. A matrix is [out, in], row after row. Bf16 is __nv_bfloat16, or std::uint16_t for the
    // bits. Throws Error if it holds NaN or infinity.
    template <typename Bf16>
    std::vector<Bf16> read(const std::string& name) const {
        static_assert(sizeof(Bf16) == sizeof(std::uint16_t));
        std::vector<Bf16> values(count(name));
        read_into(name, values.data());
        return values;
    }

    std::size_t count(const std::string& name) const;  // of its elements

private:
    void read_into(const std::string& name, void* bfloats) const;

    struct Tensors;
    std::shared_ptr<const Tensors> tensors_;
};

}  // namespace llm
