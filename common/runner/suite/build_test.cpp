// The test that a page's own commands build its program. They run in a copy, with the solution in place.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "checking/check_run.hpp"
#include "suite/lesson_tests.hpp"

namespace steps {
namespace {

// The files keep their times, so that a build in the copy need not compile them twice. A file with no
// extension is a program that the student has built.
void copy_solved(const Course& course, const Lesson& lesson, const fs::path& folder) {
    const auto take = [&](const fs::path& file) {
        fs::copy(file, folder / file.filename(), fs::copy_options::recursive);
        fs::last_write_time(folder / file.filename(), fs::last_write_time(file));
    };
    fs::create_directories(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(course.folder(lesson))) {
        if (entry.exists() && (entry.path().has_extension() || entry.is_directory()) &&
            !has(lesson.exercise, entry.path().filename().string())) {
            take(entry.path());
        }
    }
    for (const std::string& name : lesson.exercise) {
        take(course.folder(lesson, Variant::solution()) / name);
    }
}

// The lesson and those that it needs, among links to the rest of the course.
void lay_out(const Course& course, const Lesson& lesson, const fs::path& top) {
    fs::remove_all(top / "lessons");
    for (const std::string& name : lesson.linked()) {
        copy_solved(course, course.find(name), top / "lessons" / name);
    }
    for (const char* name : {"CMakeLists.txt", "CMakePresets.json", "common", "packaging", ".deps"}) {
        fs::remove(top / name);
        fs::create_symlink(course.root / name, top / name);
    }
}

// A compiler knows nothing of where CMake found the toolkit and the libraries. This tells it, as loading a
// cluster's modules would.
void search_first(const Course& course, const char* variable, const Strings& subfolders) {
    Strings prefixes{fs::path(course.nvcc).parent_path().parent_path()};
    for (const char* setting : {"CUDNN_ROOT", "NCCL_ROOT", "MPI_HOME", "CMAKE_PREFIX_PATH"}) {
        prefixes.push_back(environment(setting));
    }
    Strings folders;
    for (const std::string& prefix : split(joined(prefixes, ":"), ':')) {
        for (const std::string& subfolder : subfolders) {
            folders.push_back(fs::path(prefix) / subfolder);
        }
    }
    folders.push_back(environment(variable));
    setenv(variable, joined(split(joined(folders, ":"), ':'), ":").c_str(), 1);
}

Command command_of(const Course& course, const Lesson& lesson, const Claim& claim,
                   const fs::path& directory) {
    std::string script = joined(claim.lines, "\n");
    if (lesson.needs_sm != 0 && card_obstacle(course, lesson)) {
        script = replaced(script, "-arch=native", fmt::format("-arch=sm_{}", lesson.needs_sm));
    } else if (starts_with(course.cuda_version, "12.") && gpu_obstacle(course, {})) {
        // With no card, CUDA 12 takes `native` for sm_52, which has no tensor cores.
        script = replaced(script, "-arch=native", "-arch=sm_75");
    }
    Command command({"bash", "-e", "-c", script});
    command.directory = directory;
    if (!course.cuda_missing.empty()) {
        command.environment["STEPS_CUDA"] = "OFF";
    } else if (claim.from_top) {
        command.environment["CUDACXX"] = course.nvcc;
    } else {
        search_first(course, "PATH", {"bin"});
        search_first(course, "CPATH", {"include"});
        search_first(course, "LIBRARY_PATH", {"lib", "lib64"});
        command.environment["NVCC_PREPEND_FLAGS"] =
            environment("NVCC_PREPEND_FLAGS") + " " + joined(course.nvcc_flags, " ");
    }
    return command;
}

}  // namespace

Verdict test_build(const Course& course, const Lesson& lesson) {
    const Page page = read_page(course, lesson);
    const auto claim = std::find_if(page.claims.begin(), page.claims.end(),
                                    [](const Claim& each) { return each.kind == Claim::Kind::builds; });
    if (claim == page.claims.end()) {
        return Verdict::fail("the page has no block marked 'builds:'");
    }
    // A line with nvcc builds for the GPU, and CMake for the best that it finds.
    const bool no_nvcc =
        lesson.hardware == Hardware::cpu || (claim->from_top && !course.cuda_missing.empty());
    const Backend backend = no_nvcc ? lesson.humblest_backend() : Backend::gpu;
    const std::optional<Obstacle> cannot_run = obstacle(course, lesson, Variant::solution(), backend);
    const bool lacks_only_a_card = backend == Backend::gpu && course.cuda_missing.empty() &&
                                   lesson.left_out.empty() && lesson.has_solution;
    if (cannot_run && !lacks_only_a_card) {
        return Verdict::skip(*cannot_run);
    }

    // The lessons that CMake builds take turns in one copy, so that their library is compiled once.
    const TemporaryFolder scratch;
    const fs::path top = claim->from_top ? course.build_dir / "solved_copy" : scratch.path();
    const fs::path directory = claim->from_top ? top : top / "lessons" / lesson.name;
    const fs::path program = directory / claim->file;
    lay_out(course, lesson, top);
    fs::remove(program);
    const ProcessResult built = run_process(command_of(course, lesson, *claim, directory));
    if (!built.succeeded() || !fs::exists(program)) {
        return Verdict::fail(fmt::format("{}The block at line {} of the page does not build {}: it {}.",
                                         abridged(built.output), claim->line, claim->file,
                                         built.succeeded() ? "makes no such file" : built.how_it_ended()));
    }
    if (cannot_run) {
        return Verdict::pass(fmt::format("{}Built, and not run: {}", built.output, cannot_run->reason));
    }
    search_first(course, "LD_LIBRARY_PATH", {"lib", "lib64"});
    return require_output(page, backend, program);
}

}  // namespace steps
