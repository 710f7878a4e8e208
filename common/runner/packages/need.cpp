#include "packages/need.hpp"

#include <unistd.h>

#include "system/error.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

// The installer's exit codes.
constexpr int course_has_changed = 3;
constexpr int compiler_has_changed = 4;

// Through ./steps, which takes up the new environment and builds the runner in it.
[[noreturn]] void start_anew(const fs::path& root) {
    std::string script = root / "steps";
    std::string words = text_of("/proc/self/cmdline");  // each ends in a zero
    std::vector<char*> arguments{script.data()};
    for (std::size_t end = words.find('\0'); end + 1 < words.size(); end = words.find('\0', end + 1)) {
        arguments.push_back(&words[end + 1]);
    }
    arguments.push_back(nullptr);
    execv(script.c_str(), arguments.data());
    throw Error("the packages are installed. Give the command again.");
}

// Also the lessons that are left out for want of it: the manifest lists all that a lesson names.
Strings lessons_using(const std::string& library, const std::vector<Lesson>& lessons) {
    Strings names;
    for (const Lesson& lesson : lessons) {
        if (library == "python" ? lesson.in_python : has(lesson.libraries, library)) {
            names.push_back(lesson.name);
        }
    }
    return names;
}

}  // namespace

bool need(const std::vector<Need>& needs, const Workspace& workspace) {
    const fs::path installer = workspace.root / "common/packages/packages.sh";
    if (needs.empty() || !fs::exists(installer)) {  // The tests' made-up courses have none.
        return false;
    }
    Command command({"bash", installer, "provide"});
    for (const Need& each : needs) {
        command.arguments.push_back(each.loss.empty() ? each.package : each.package + "=" + each.loss);
    }
    command.environment["STEPS_BUILD_DIR"] = workspace.build_dir.parent_path();
    command.streams = Streams::inherited;
    const ProcessResult result = run_process(command);
    if (result.exited_with(compiler_has_changed)) {
        start_anew(workspace.root);
    }
    if (!result.succeeded() && !result.exited_with(course_has_changed)) {
        throw Error("the command cannot go on without its packages");
    }
    return !result.succeeded();
}

Need simulator_need() {
    return {"simulator", "there is no simulator, so CUDA lessons run only on a GPU"};
}

Course equipped(const Course& course, const std::vector<Lesson>& lessons, Use use, Preference preference,
                const std::vector<Need>& more) {
    std::vector<Need> needs;
    const auto add_for = [&](const std::string& library, const std::string& package) {
        if (!lessons_using(library, lessons).empty()) {
            needs.push_back(
                {package, "this leaves out " + joined(lessons_using(library, course.lessons), " ")});
        }
    };
    // What CMake has found is not looked for again, so most commands never start the installer.
    if (use == Use::check && !course.checks_missing.empty()) {
        needs.push_back({"catch2", ""});
    }
    const bool simulates = use == Use::check || (use == Use::run && preference != Preference::gpu);
    if (simulates && !course.simulator_missing.empty()) {
        needs.push_back(simulator_need());
    }
    add_for("images", "images");
    add_for("llm", "llm");
    add_for("thrust", "thrust");
    if (!lessons_using("ndarray", lessons).empty()) {
        needs.push_back({"blas", "the array library multiplies matrices on the CPU with plain loops"});
    }
    if (use != Use::bench) {
        add_for("python", "python");
    }
    if (preference != Preference::sim) {
        add_for("nccl", "mpi");
        add_for("cudnn", "frontend");
    }
    needs.insert(needs.end(), more.begin(), more.end());
    const Workspace workspace{course.root, course.build_dir};
    return need(needs, workspace) ? open_course(workspace) : course;
}

}  // namespace steps
