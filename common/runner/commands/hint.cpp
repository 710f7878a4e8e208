// `steps hint`.
#include <fmt/format.h>

#include <algorithm>

#include "commands/command_line.hpp"
#include "course/program.hpp"
#include "student/hint.hpp"
#include "student/progress_file.hpp"
#include "student/standing.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

const Lesson& lesson_to_hint(const Course& course, const std::string& name) {
    if (!name.empty()) {
        return course.find(name);
    }
    const std::vector<Standing> all = standings(course);
    if (const Standing* next = next_to_do(all)) {
        return *next->lesson;
    }
    throw Error("no lesson is left to do, so name one: ./steps hint NN", exit_usage);
}

int hint(CommandLine& line) {
    std::string name;
    line.lesson(name);
    line.parse();
    const Course& course = line.course();
    const Lesson& lesson = lesson_to_hint(course, name);
    const fs::path page = course.folder(lesson) / "README.md";
    const Strings hints = hints_in(read_file(page));
    if (hints.empty()) {
        say(fmt::format("{} has no hints. Its page is {}.", lesson.name, short_path(course, page)));
        return exit_passed;
    }
    const int count = static_cast<int>(hints.size());
    int shown = 1;
    const bool counted = try_update_progress(course.root, lesson.name, [&](LessonRecord& record) {
        shown = record.hints = std::clamp(record.hints, 0, count - 1) + 1;
    });
    for (int i = 0; i < shown; ++i) {
        const std::string heading = fmt::format("Hint {} of {} for {}", i + 1, count, lesson.name);
        say(fmt::format("{}\n{}\n\n", styled(heading, Style::bold), hints[i]));
    }
    if (shown == count) {
        say(fmt::format("There are no more hints. The idea is explained in {}.", short_path(course, page)));
    } else {
        say(counted ? "For one more: ./steps hint " + lesson.handle()
                    : "The others are in " + short_path(course, page));
    }
    return exit_passed;
}

}  // namespace

extern const Subcommand hint_command{"hint", "Show one more hint for a lesson, by default the next to do",
                                     hint};

}  // namespace steps
