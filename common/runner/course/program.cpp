#include "course/program.hpp"

#include <fmt/format.h>

#include "course/build.hpp"
#include "system/error.hpp"
#include "system/gpu.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

void announce(const Course& course, const Lesson& lesson, const Variant& variant, Backend backend,
              Preference preference) {
    std::string detail;
    if (backend == Backend::gpu) {
        detail = " (" + first_gpu().name + ")";
    } else if (backend == lesson.stand_in() && preference == Preference::automatic) {
        const Obstacle why = card_obstacle(course, lesson).value_or(Obstacle{});
        detail = fmt::format(" ({}{})", why.requested ? "the GPU is " : "", why.reason);
    }
    note(fmt::format("Running {} of {} {}{}", variant.is_student() ? "your version" : "the solution",
                     lesson.name, place_of(backend), detail));
}

// `folder` as a prefix for the files in it: relative if we are inside the course, and else absolute.
std::string prefix_for(const fs::path& folder, const fs::path& root) {
    const fs::path here = fs::current_path();
    if (starts_with(fs::relative(here, root).string(), "..")) {
        return folder.string() + "/";
    }
    const fs::path relative = fs::relative(folder, here);
    return relative == "." ? "" : relative.string() + "/";
}

}  // namespace

Command prepare_program(const Course& course, const Lesson& lesson, const Variant& variant,
                        Preference preference, bool fast) {
    const Backend backend = choose_backend(course, lesson, variant, preference);
    announce(course, lesson, variant, backend, preference);
    const std::string target = fast ? lesson.fast_target(variant) : lesson.program_target(variant, backend);
    if (!has(lesson.targets, target)) {
        throw Error(why_no_target(course, lesson, variant, target));
    }
    const BuildResult result = build(course, {target}, lesson.name);
    if (!result.succeeded()) {
        throw Error(fmt::format("{} does not compile\n{}", lesson.name,
                                with_short_paths(result.messages(), course, lesson, variant)));
    }
    Command program({course.executable(target).string()});
    program.streams = Streams::inherited;
    ask_for_progress(program);
    return program;
}

void ask_for_progress(Command& program) {
    if (environment("CUDASIM_PROGRESS_AFTER").empty()) {
        program.environment["CUDASIM_PROGRESS_AFTER"] = "3";
    }
}

std::string why_no_target(const Course& course, const Lesson& lesson, const Variant& variant,
                          const std::string& target) {
    for (const std::string& name : lesson.linked()) {
        for (const std::string& file : course.find(name).exercise) {
            const std::string path = fmt::format("lessons/{}/{}", name, file);
            if (variant.is_student() && !fs::exists(course.source_of(path))) {
                return fmt::format("{} is missing. To bring back its starter: ./steps reset {}", path,
                                   course.find(name).handle());
            }
        }
    }
    return fmt::format("{} lacks a file that {} is built from", lesson.name, target);
}

std::string short_path(const Course& course, const fs::path& path) {
    return prefix_for(path.parent_path(), course.root) + path.filename().string();
}

std::string with_short_paths(std::string text, const Course& course, const Lesson& lesson,
                             const Variant& variant) {
    const std::string own_folder = course.folder(lesson).string() + "/";
    if (!variant.is_solution()) {
        text = replaced(text, course.folder(lesson, variant).string() + "/", own_folder);
    }
    text = replaced(text, own_folder, prefix_for(course.folder(lesson), course.root));
    return replaced(text, course.root.string() + "/", prefix_for(course.root, course.root));
}

int run_program(Command program, const Strings& arguments, const fs::path& directory) {
    program.arguments += arguments;
    program.directory = directory;
    const ProcessResult result = run_process(program);
    if (result.ending != Ending::exited) {
        throw Error("the program " + result.how_it_ended());
    }
    const bool is_ours =
        result.code == exit_passed || result.code == exit_usage || result.code == exit_skipped;
    return is_ours ? result.code : exit_failed;
}

}  // namespace steps
