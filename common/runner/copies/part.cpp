// A handout of only some lessons.
#include <fmt/format.h>

#include <algorithm>

#include "copies/copies.hpp"
#include "system/error.hpp"

namespace steps {
namespace {

// By NEEDS, or because a file of the lesson includes one of the other's.
bool builds_on(const Lesson& lesson, const std::string& other, const CopiedFiles& files) {
    const Strings folders{"lessons/" + lesson.name, "tests/" + lesson.name};
    return has(lesson.needs, other) || std::any_of(files.begin(), files.end(), [&](const auto& file) {
               return matches_any(folders, file.first) && !ends_with(file.first, ".md") &&
                      contains(file.second.content, "#include \"../" + other + "/");
           });
}

// Names all that is missing at once, so that the next try works.
void require_what_they_build_on(const Course& outline, const std::vector<Lesson>& chosen,
                                const CopiedFiles& files) {
    Strings taken = names_of(chosen);
    Strings faults;
    Strings numbers;
    std::vector<Lesson> users = chosen;
    for (std::size_t i = 0; i < users.size(); ++i) {
        for (Lesson other : outline.lessons) {
            if (!has(taken, other.name) && builds_on(users[i], other.name, files)) {
                faults.push_back(fmt::format("{} builds on {}", users[i].name, other.name));
                numbers.push_back(other.handle());
                taken.push_back(other.name);
                describe(outline, other);
                users.push_back(other);
            }
        }
    }
    if (!faults.empty()) {
        std::sort(numbers.begin(), numbers.end());
        throw Error(fmt::format("{}. Add {} to --lessons.", joined(faults, ", and "), joined(numbers, ",")),
                    exit_usage);
    }
}

// What lies outside the lessons' folders, and is of use only with a lesson that is left out.
Strings belongings(const Strings& left_out, const std::vector<Lesson>& chosen, const CopiedFiles& files) {
    Strings patterns;
    for (const std::string& name : left_out) {
        const auto has_its_number = [&](const Lesson& lesson) { return starts_with(name, lesson.number()); };
        if (std::none_of(chosen.begin(), chosen.end(), has_its_number)) {
            patterns.push_back("docs/plots/ladder-" + name.substr(0, 2) + ".svg");
        }
        for (const auto& [path, file] : files) {
            if (ends_with(path, ".ipynb") && contains(file.content, "lessons/" + name + "/")) {
                patterns.push_back(path);
            }
        }
    }
    // The array library holds finished kernels of several lessons.
    const auto uses_arrays = [](const Lesson& lesson) {
        return contains(joined(lesson.libraries, " "), "ndarray");
    };
    if (std::none_of(chosen.begin(), chosen.end(), uses_arrays)) {
        patterns += Strings{"common/ndarray", "docs/ndarray.md"};
    }
    if (std::none_of(chosen.begin(), chosen.end(), [](const Lesson& lesson) { return lesson.in_python; })) {
        patterns += {"packaging/python", "pyproject.toml", "docs/python.md"};
    }
    return patterns;
}

}  // namespace

Strings names_of(const std::vector<Lesson>& lessons) {
    Strings names;
    for (const Lesson& lesson : lessons) {
        names.push_back(lesson.name);
    }
    return names;
}

Strings lessons_left_out(const Course& outline, const std::vector<Lesson>& chosen) {
    const Strings taken = names_of(chosen);
    Strings names = names_of(outline.lessons);
    names.erase(
        std::remove_if(names.begin(), names.end(), [&](const std::string& name) { return has(taken, name); }),
        names.end());
    return names;
}

void make_part(const Course& outline, const std::vector<Lesson>& chosen, CopiedFiles& files) {
    require_what_they_build_on(outline, chosen, files);
    const Strings gone = belongings(lessons_left_out(outline, chosen), chosen, files);
    for (auto file = files.begin(); file != files.end();) {
        file = matches_any(gone, file->first) ? files.erase(file) : std::next(file);
    }
}

}  // namespace steps
