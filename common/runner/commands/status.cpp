// `steps` alone.
#include <fmt/format.h>

#include "commands/command_line.hpp"
#include "copies/release.hpp"
#include "course/workspace.hpp"
#include "student/standing.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// The lessons are those that are there, whatever the copy came with.
std::string version_of(const fs::path& root) {
    Release release;
    release.date = recorded_release(root).date;
    for (const char* folder : {"lessons", "solutions"}) {
        for (const fs::path& lesson : entries_of(root / folder)) {
            release.fingerprints[(lesson / "CMakeLists.txt").lexically_relative(root)];
        }
    }
    return description_of(project_of(root), release);
}

int status(CommandLine& line) {
    bool version = false;
    line.flag("--version", version, "Print the course's version, date and lessons");
    line.list_commands();
    line.parse();
    if (version) {
        say(version_of(Workspace::from_environment().root));
        return exit_passed;
    }
    const Course& course = line.course();
    const std::vector<Standing> all = standings(course);
    say(summary_of(all) + "\n\n");
    if (const Standing* next = next_to_do(all)) {
        say(
            fmt::format("Next: {1}{0}"
                        "  Check  ./steps check {2}, or on every save: ./steps watch\n"
                        "  Stuck? ./steps hint {2}\n",
                        next->remark.empty() ? "" : "  Note   " + next->remark + "\n",
                        introduction(course, *next->lesson), next->lesson->handle()));
    } else {
        say("Nothing is left to do here.");
        for (const Standing& standing : all) {
            if (standing.stage == Stage::skipped) {
                say(fmt::format("  {} is skipped{}. To try it again: ./steps check {}", standing.lesson->name,
                                standing.aside(), standing.lesson->handle()));
            }
        }
    }
    if (!worth_checking_again(all).empty()) {
        say("\nSome finished lessons have changed since they passed: ./steps check --changed");
    }
    say("\n./steps list shows every lesson, and ./steps --help every command.");
    return exit_passed;
}

}  // namespace

extern const Subcommand status_command{
    "", "CUDA Steps: a CUDA C++ course in small programs. ./steps alone says what to do next.", status};

}  // namespace steps
