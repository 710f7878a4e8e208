#include "json.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include <llm/error.hpp>

#include "mapped_file.hpp"

namespace llm {
namespace {

std::string shown(const nlohmann::json& value) {
    if (value.is_null()) {
        return "missing";
    }
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    const std::size_t longest = 60;
    const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

}  // namespace

struct Json::Document {
    std::filesystem::path file;
    nlohmann::json top;
};

Json::Json(std::shared_ptr<const Document> document, const nlohmann::json& value, std::string name)
    : document_(std::move(document)), value_(&value), name_(std::move(name)) {}

Json Json::read(const std::filesystem::path& file) {
    return parse(MappedFile(file).bytes(), file);
}

Json Json::parse(std::string_view text, const std::filesystem::path& file) {
    try {
        const auto document = std::make_shared<Document>(Document{file, nlohmann::json::parse(text)});
        return {document, document->top, ""};
    } catch (const nlohmann::json::exception& error) {
        // The library's message begins with its own code, and may end with raw bytes of the file.
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find("] ") + 2);
        throw Error(file, "its JSON is damaged, cut off or not UTF-8: " + cause);
    }
}

Json::operator bool() const {
    return !value_->is_null();
}

bool Json::is_list() const {
    return value_->is_array();
}

bool Json::is_text() const {
    return value_->is_string();
}

Json Json::member(const std::string& key, const nlohmann::json& value) const {
    return {document_, value, name_.empty() ? key : name_ + "." + key};
}

Json Json::operator[](const std::string& key) const {
    static const nlohmann::json missing;
    if (*this && !value_->is_object()) {
        refuse("it must be an object");
    }
    const auto found = value_->find(key);
    return member(key, found == value_->end() ? missing : *found);
}

std::vector<std::pair<std::string, Json>> Json::members() const {
    if (*this && !value_->is_object()) {
        refuse("it must be an object");
    }
    std::vector<std::pair<std::string, Json>> members;
    for (const auto& each : value_->items()) {
        members.emplace_back(each.key(), member(each.key(), each.value()));
    }
    return members;
}

std::vector<Json> Json::items() const {
    if (*this && !is_list()) {
        refuse("it must be a list");
    }
    std::vector<Json> items;
    for (const nlohmann::json& item : *value_) {
        items.push_back({document_, item, name_ + "[" + std::to_string(items.size()) + "]"});
    }
    return items;
}

const std::string& Json::text() const {
    if (!is_text()) {
        refuse("it must be text");
    }
    return value_->get_ref<const std::string&>();
}

std::int64_t Json::whole(std::int64_t least, std::int64_t most) const {
    // Compared as doubles, since the largest unsigned numbers would turn negative as std::int64_t.
    if (!value_->is_number_integer() || value_->get<double>() < least || value_->get<double>() > most) {
        refuse("it must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value_->get<std::int64_t>();
}

double Json::positive() const {
    using Limits = std::numeric_limits<float>;
    if (!value_->is_number() || value_->get<double>() < Limits::min() ||
        value_->get<double>() > Limits::max()) {
        refuse("it must be a number above 0 that a float can hold");
    }
    return value_->get<double>();
}

bool Json::flag(bool if_missing) const {
    if (*this && !value_->is_boolean()) {
        refuse("it must be true or false");
    }
    return *this ? value_->get<bool>() : if_missing;
}

void Json::refuse(const std::string& reason) const {
    const std::string name = name_.empty() ? "its JSON" : name_;
    throw Error(document_->file, name + " is " + shown(*value_) + ", but " + reason);
}

}  // namespace llm
