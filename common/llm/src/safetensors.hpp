// A safetensors file: 8 bytes that give the header's length, a header in JSON, and the tensors end to end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapped_file.hpp"

namespace llm {

using Shape = std::vector<std::int64_t>;

struct Tensor {
    enum class Type : std::uint8_t { bf16, fp16, fp32 };

    std::string name;
    Type type = Type::bf16;
    Shape shape;
    std::string_view data;  // in the file, where it need not be aligned
    std::shared_ptr<const MappedFile> file;

    std::size_t count() const;
    void copy_as_bf16(void* out) const;
};

// Believes nothing that the header says: throws Error unless the tensors fill the file exactly.
std::vector<Tensor> read_safetensors(const std::filesystem::path& path);

std::string describe(const Shape& shape);  // such as [1536, 576]

}  // namespace llm
