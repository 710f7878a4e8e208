// The format is little-endian, as is every machine that CUDA runs on.
#include "safetensors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <llm/error.hpp>

#include "json.hpp"

namespace llm {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t longest_header = 100'000'000;  // the format's own limit
constexpr std::int64_t largest_size = std::int64_t{1} << 50;

template <typename T>
T load(const void* unaligned) {
    T value;
    std::memcpy(&value, unaligned, sizeof value);
    return value;
}

// 1 bit of sign, 5 of exponent and 10 of fraction.
float from_fp16(std::uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    float size = fraction == 0 ? INFINITY : NAN;
    if (exponent < 31) {
        size = exponent == 0 ? fraction * 0x1p-24f : (1024 + fraction) * 0x1p-25f * (1 << exponent);
    }
    return bits >> 15 ? -size : size;
}

// The upper half of the float, rounded to the nearest, and a tie to the even one.
std::uint16_t to_bf16(float value) {
    const auto bits = load<std::uint32_t>(&value);
    return std::isnan(value) ? 0x7FC0 : (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16;
}

int size_of(Tensor::Type type) {
    return type == Tensor::Type::fp32 ? 4 : 2;
}

Tensor::Type read_type(const Json& dtype) {
    const std::string& name = dtype.text();
    if (name != "BF16" && name != "F16" && name != "F32") {
        dtype.refuse("only BF16, F16 and F32 are supported");
    }
    return name == "BF16" ? Tensor::Type::bf16 : name == "F16" ? Tensor::Type::fp16 : Tensor::Type::fp32;
}

// `data` is all of the file after its header.
Tensor read_tensor(const fs::path& path, const std::string& name, const Json& entry, std::string_view data) {
    Tensor tensor;
    tensor.name = name;
    tensor.type = read_type(entry["dtype"]);
    std::int64_t bytes = size_of(tensor.type);
    for (const Json& side : entry["shape"].items()) {
        tensor.shape.push_back(side.whole(0, largest_size));
        if (__builtin_mul_overflow(bytes, tensor.shape.back(), &bytes)) {
            throw Error(path, "the header gives " + name + " a shape whose size overflows");
        }
    }
    const std::vector<Json> offsets = entry["data_offsets"].items();
    if (offsets.size() != 2) {
        entry["data_offsets"].refuse("it must be two numbers");
    }
    const std::int64_t begin = offsets[0].whole(0, largest_size);
    const std::int64_t end = offsets[1].whole(begin, largest_size);
    if (end - begin != bytes) {
        throw Error(path, "the header gives " + name + " " + std::to_string(end - begin) +
                              " bytes, but its shape " + describe(tensor.shape) + " takes " +
                              std::to_string(bytes));
    }
    if (static_cast<std::size_t>(end) > data.size()) {
        throw Error(path, "the file is cut off, or its header is wrong: " + name + " ends " +
                              std::to_string(end - data.size()) + " bytes after the file does");
    }
    tensor.data = data.substr(begin, bytes);
    return tensor;
}

void require_end_to_end(const fs::path& path, std::vector<Tensor>& tensors, std::string_view data) {
    std::sort(tensors.begin(), tensors.end(), [](const Tensor& a, const Tensor& b) {
        return std::pair(a.data.data(), a.data.size()) < std::pair(b.data.data(), b.data.size());
    });
    for (const Tensor& tensor : tensors) {
        if (tensor.data.data() != data.data()) {
            throw Error(
                path, "the header's offsets are wrong: " + tensor.name +
                          (tensor.data.data() < data.data() ? " overlaps another tensor" : " follows a gap"));
        }
        data.remove_prefix(tensor.data.size());
    }
    if (!data.empty()) {
        throw Error(path,
                    "its last " + std::to_string(data.size()) + " bytes belong to no tensor of the header");
    }
}

}  // namespace

std::size_t Tensor::count() const {
    return data.size() / size_of(type);
}

void Tensor::copy_as_bf16(void* out) const {
    if (type == Type::bf16) {
        std::memcpy(out, data.data(), data.size());
    } else {
        for (std::size_t i = 0, n = count(); i < n; ++i) {
            const std::uint16_t rounded =
                to_bf16(type == Type::fp32 ? load<float>(&data[4 * i])
                                           : from_fp16(load<std::uint16_t>(&data[2 * i])));
            std::memcpy(static_cast<char*>(out) + 2 * i, &rounded, 2);
        }
    }
    file->release_pages();  // or the model would be in memory twice
}

std::vector<Tensor> read_safetensors(const fs::path& path) {
    const auto file = std::make_shared<const MappedFile>(path);
    const std::string_view bytes = file->bytes();
    if (bytes.substr(0, 4) == "GGUF") {
        throw Error(path, "this is a GGUF file, and only safetensors are supported");
    }
    if (bytes.size() < 8) {
        throw Error(path, "the file is cut off before its header");
    }
    const auto length = load<std::uint64_t>(bytes.data());
    if (length > longest_header) {
        throw Error(path, "this is not a safetensors file: its header would have " + std::to_string(length) +
                              " bytes");
    }
    if (length > bytes.size() - 8) {
        throw Error(path, "the file is cut off inside its header of " + std::to_string(length) + " bytes");
    }
    const std::string_view data = bytes.substr(8 + length);
    std::vector<Tensor> tensors;
    for (const auto& [name, entry] : Json::parse(bytes.substr(8, length), path).members()) {
        if (name != "__metadata__") {
            tensors.push_back(read_tensor(path, name, entry, data));
            tensors.back().file = file;
        }
    }
    require_end_to_end(path, tensors, data);
    return tensors;
}

std::string describe(const Shape& shape) {
    std::string text;
    for (const std::int64_t side : shape) {
        text += (text.empty() ? "" : ", ") + std::to_string(side);
    }
    return "[" + text + "]";
}

}  // namespace llm
