// A value in a JSON file. It knows its file and its name, so that every error can say both.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace llm {

class Json {
public:
    static Json read(const std::filesystem::path& file);
    static Json parse(std::string_view text, const std::filesystem::path& file);

    explicit operator bool() const;  // false if it is missing or null
    bool is_list() const;
    bool is_text() const;

    // Each throws Error if the value is of another type. What is missing has no members and no items.
    Json operator[](const std::string& key) const;
    std::vector<std::pair<std::string, Json>> members() const;
    std::vector<Json> items() const;
    const std::string& text() const;
    std::int64_t whole(std::int64_t least, std::int64_t most) const;
    double positive() const;  // and in a float's range
    bool flag(bool if_missing = false) const;

    // Throws Error with "FILE: NAME is VALUE, but REASON".
    [[noreturn]] void refuse(const std::string& reason) const;

private:
    struct Document;
    Json(std::shared_ptr<const Document> document, const nlohmann::json& value, std::string name);
    Json member(const std::string& key, const nlohmann::json& value) const;

    std::shared_ptr<const Document> document_;
    const nlohmann::json* value_;
    std::string name_;  // such as rope_scaling.factor
};

}  // namespace llm
