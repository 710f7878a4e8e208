// A temporary folder with a small, made-up model, which a test then changes or damages.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

struct Stored {
    std::vector<int> shape;
    std::string dtype = "BF16";
    std::string bytes = {};  // filled up with zeros
};

using Tensors = std::map<std::string, Stored>;

class Folder {
public:
    Folder();  // with config.json, model.safetensors and tokenizer.json
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::string read(const std::string& file) const;
    void write(const std::string& file, const std::string& bytes) const;
    // Merges the members of a JSON object into the file's. A null removes one.
    void patch(const std::string& file, const std::string& changes) const;

    std::filesystem::path path;
};

Tensors llama_tensors();  // those that the folder's config calls for

// The file's bytes. Its data starts at an odd address, and `changes` are merged into its header.
std::string safetensors(const Tensors& tensors, const std::string& changes = "{}");
std::string weight_map(const std::map<std::string, Tensors>& shards);

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// Fails the test unless `action` throws an llm::Error whose message holds `cause`.
void expect_refusal(const std::string& cause, const std::function<void()>& action);
