// What this library throws when a model's files, or a text, cannot be used.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace llm {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error(file.string() + ": " + cause) {}
};

}  // namespace llm
