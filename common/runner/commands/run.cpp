// `steps run`: a lesson's standalone program, on the user's own terminal.
#include <fmt/format.h>

#include <algorithm>

#include "checking/lesson_check.hpp"
#include "commands/command_line.hpp"
#include "course/program.hpp"
#include "course/workspace.hpp"
#include "packages/need.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

bool is_untouched(const Course& course, const Lesson& lesson) {
    return std::all_of(lesson.exercise.begin(), lesson.exercise.end(), [&](const std::string& name) {
        const fs::path file = course.folder(lesson) / name;
        const fs::path shipped = course.shipped(lesson, name);
        return fs::exists(file) && fs::exists(shipped) && read_file(file) == read_file(shipped);
    });
}

// The student's earlier exercises are part of the program. `run` builds no checks, so all that it can tell
// by itself is that one was never begun.
void note_needs(const Course& course, const Lesson& lesson, const Variant& variant) {
    if (!variant.is_student() || lesson.needs.empty()) {
        return;
    }
    for (const std::string& name : lesson.needs) {
        if (const Lesson& needed = course.find(name); is_untouched(course, needed)) {
            note(finish_first(lesson, needed));
            return;
        }
    }
    note(fmt::format("{} builds on {}. To see where the fault lies: ./steps check {}", lesson.name,
                     joined(lesson.needs, ", "), lesson.handle()));
}

// An option may stand alone, or be joined to its value by an equals sign.
bool is_too_long_to_check(const Lesson& lesson, const Strings& arguments) {
    return std::any_of(arguments.begin(), arguments.end(), [&](const std::string& argument) {
        return has(lesson.fast_with, argument.substr(0, argument.find('=')));
    });
}

int run(CommandLine& line) {
    std::string name;
    bool solution = false;
    bool fast = false;
    Preference preference = Preference::automatic;
    line.lesson(name).required();
    line.flag("--solution", solution, "Use the solution instead of your file");
    line.placement(preference);
    line.flag("--fast", fast, "Use the simulator, optimised and on all cores, and check nothing")
        .excludes({"--gpu"});
    const Strings arguments = line.arguments_for("the lesson's program");
    line.parse();
    const Variant variant = line.variant(solution);
    const Lesson& named = line.course().find(name);
    if (fast && named.humblest_backend() != Backend::sim) {
        line.refuse(named.name + " does not run in the simulator. Leave out --fast");
    }
    preference = fast ? Preference::sim : preference;
    Course course = equipped(line.course(), {named}, Use::run, preference);
    const bool is_long = is_too_long_to_check(named, arguments);
    if (is_long && choose_backend(course, course.find(name), variant, preference) == Backend::sim) {
        fast = true;
    }
    if (fast) {
        course = with_fast_programs(course);
    }

    const Lesson& lesson = course.find(name);
    Command program = prepare_program(course, lesson, variant, preference, fast);
    if (is_long && environment("CUDASIM_PROGRESS_AFTER").empty()) {
        program.environment["CUDASIM_PROGRESS_AFTER"] = "never";  // such a program shows its own
    }
    int code = exit_failed;
    try {
        code = run_program(program, arguments);
    } catch (const Error&) {
        note_needs(course, lesson, variant);
        throw;
    }
    if (code == exit_failed) {
        note_needs(course, lesson, variant);
    }
    return code;
}

}  // namespace

extern const Subcommand run_command{"run", "Build and run a lesson's program", run};

}  // namespace steps
