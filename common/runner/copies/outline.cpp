// What can be known of the lessons without configuring the course, which may be read-only.
#include <fmt/format.h>

#include <algorithm>

#include "copies/copies.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

void add_lessons(Course& course, const Strings& names) {
    for (const std::string& name : names) {
        course.lessons.emplace_back().name = name;
    }
    std::sort(course.lessons.begin(), course.lessons.end(),
              [](const Lesson& a, const Lesson& b) { return a.name < b.name; });
    course.settle_names();
}

}  // namespace

Course outline_of(const fs::path& root) {
    Course course;
    course.root = root;
    Strings names;
    for (const fs::path& folder : entries_of(root / "lessons")) {
        if (is_lesson_name(folder.filename()) && fs::exists(folder / "CMakeLists.txt")) {
            names.push_back(folder.filename());
        }
    }
    add_lessons(course, names);
    return course;
}

Course outline_with_own_lessons(const fs::path& root) {
    Course course = outline_of(root);
    if (!fs::exists(root / "own-lessons.txt")) {
        return course;
    }
    Command command({"cmake", "-P", root / "common/cmake/own_lessons.cmake"});
    command.streams = Streams::separate;
    const ProcessResult found = run_process(command);
    if (!found.succeeded()) {
        throw Error("your own lessons cannot be used.\n" + found.errors);
    }
    course.own_folder = before(found.output, '\n');
    course.own_lessons = lines_of(after(found.output, '\n'));
    add_lessons(course, course.own_lessons);
    return course;
}

void describe(const Course& outline, Lesson& lesson) {
    const fs::path script = outline.root / "common/cmake/list_exercises.cmake";
    if (!fs::exists(script)) {  // release 1.0.0, which `update` reads
        for (const fs::path& shipped : entries_of(outline.tests(lesson) / "starter")) {
            lesson.exercise.push_back(shipped.stem());
        }
        return;
    }
    Command command({"cmake", "-DLESSON=" + lesson.name, "-DFOLDER=" + outline.folder(lesson).string(),
                     "-DMORE=ON", "-P", script});
    command.streams = Streams::separate;
    const ProcessResult listed = run_process(command);
    // A command after add_lesson() may well fail outside a build, which does no harm here.
    if (listed.output.empty()) {
        throw Error(fmt::format("lessons/{}/CMakeLists.txt names no exercise: cmake {}\n{}", lesson.name,
                                listed.how_it_ended(), listed.errors));
    }
    for (const std::string& line : lines_of(listed.output)) {
        const std::string keyword = before(line, ' ');
        if (keyword == "NEEDS") {
            lesson.needs.push_back(after(line, ' '));
        } else if (keyword == "LIBRARIES" || keyword == "BENCH_LIBRARIES") {
            lesson.libraries.push_back(after(line, ' '));
        } else if (keyword == "PYTHON_PACKAGE") {
            lesson.in_python = true;
        } else {
            lesson.exercise.push_back(line);
        }
    }
}

}  // namespace steps
