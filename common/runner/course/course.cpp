#include "course/course.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "system/error.hpp"

namespace steps {
namespace {

std::string words_of(const Lesson& lesson) {
    return lesson.name.substr(lesson.number().size() + 1);
}

// The first number in a name such as "lesson4", "004" or "4_blok", or -1 if it has none.
long number_in(const std::string& name) {
    const std::size_t start = name.find_first_of("0123456789");
    return start == std::string::npos ? -1 : std::strtol(name.c_str() + start, nullptr, 10);
}

bool is_named(const Lesson& lesson, const std::string& name) {
    return name == lesson.handle() || (name == words_of(lesson) && !lesson.gives_up_words) ||
           name == lesson.name || "0" + name == lesson.handle() || "0" + name == lesson.name;
}

std::string advice(const std::vector<Lesson>& lessons, const std::string& name) {
    Strings likely;
    Strings spellings;
    for (const Lesson& lesson : lessons) {
        if ((name.size() > 2 && contains(lesson.name, name)) || number_in(name) == number_in(lesson.name) ||
            has(lesson.exercise, name)) {
            likely.push_back(lesson.name);
        }
        spellings += {lesson.name, words_of(lesson)};
    }
    const std::string meant = closest(name, spellings);
    for (const Lesson& lesson : lessons) {
        if (likely.empty() && is_named(lesson, meant)) {
            likely.push_back(lesson.name);
        }
    }
    if (!likely.empty()) {
        return fmt::format("Did you mean {}?", joined(likely, " or "));
    }
    if (lessons.empty()) {
        return "The course has no lessons.";
    }
    return fmt::format("The lessons are {} to {}.", lessons.front().number(), lessons.back().number());
}

}  // namespace

bool is_lesson_name(const std::string& name) {
    return matches_any({"[0-9][0-9]_?*"}, name) &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

std::string name_of(Backend backend) {
    if (backend == Backend::cpu) {
        return "cpu";
    }
    return backend == Backend::sim ? "sim" : "gpu";
}

Backend Lesson::humblest_backend() const {
    if (hardware == Hardware::cpu) {
        return Backend::cpu;
    }
    return hardware == Hardware::any ? stand_in() : Backend::gpu;
}

std::string Lesson::program_target(const Variant& variant, Backend backend) const {
    return name + (variant.is_student() ? "" : "_" + variant.name) + (backend == stand_in() ? "_sim" : "");
}

std::string Lesson::fast_target(const Variant& variant) const {
    return program_target(variant, Backend::gpu) + "_fast";
}

std::string Lesson::check_target(const Variant& variant, Backend backend) const {
    return fmt::format("{}_check_{}_{}", name, variant.name, name_of(backend));
}

std::string Lesson::objects_target(const Variant& variant, Backend backend) const {
    return fmt::format("{}.{}.{}", name, variant.name, name_of(backend));
}

std::string Lesson::bench_target(const Variant& variant) const {
    return name + (variant.is_student() ? "_bench_mine" : "_bench");
}

void Course::settle_names() {
    const Strings newer = split(text_of(root / list_of_newer_lessons), '\n');
    for (Lesson& lesson : lessons) {
        for (const Lesson& other : lessons) {
            if (has(newer, lesson.name) && !has(newer, other.name)) {
                lesson.gives_up_number |= other.number() == lesson.number();
                lesson.gives_up_words |= words_of(other) == words_of(lesson);
            }
        }
    }
}

fs::path Course::source_of(const fs::path& path) const {
    const Strings parts = split(path.string(), '/');
    const bool is_own =
        parts.size() > 1 && has({"lessons", "solutions", "tests"}, parts[0]) && has(own_lessons, parts[1]);
    return (is_own ? own_folder : root) / path;
}

fs::path Course::folder(const Lesson& lesson, const Variant& variant) const {
    if (variant.is_student()) {
        return folder(lesson);
    }
    if (variant.is_solution()) {
        return source_of("solutions/" + lesson.name);
    }
    return build_dir / "variants" / lesson.name / variant.name;
}

const Lesson& Course::find(const std::string& what) const {
    const std::string name = replaced(in_lower_case(what), "-", "_");
    for (const Lesson& lesson : lessons) {
        if (is_named(lesson, name)) {
            return lesson;
        }
    }
    // Inside a lesson's folder, a mistyped name must not pass for a path to a file of that lesson.
    std::error_code ignored;
    if (contains(what, "/") || fs::exists(what, ignored)) {
        // The lesson whose folder is nearest to the end of the path.
        for (fs::path path = fs::absolute(what).lexically_normal(); path.has_relative_path();
             path = path.parent_path()) {
            for (const Lesson& lesson : lessons) {
                if (path.filename() == lesson.name) {
                    return lesson;
                }
            }
        }
    }
    const Strings parts = split(name, '/');
    const std::string last_part = parts.empty() ? "" : parts.back();
    throw Error(fmt::format("there is no lesson '{}'. {}", what, advice(lessons, last_part)), exit_usage);
}

}  // namespace steps
