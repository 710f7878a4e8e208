// Asks nvcc for the resources of a program's kernels.
#include <fmt/format.h>

#include "course/build.hpp"
#include "course/resources.hpp"
#include "sim/simulation.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

Strings nvcc_command(const Course& course, const Simulation& simulation, const std::string& card) {
    Strings words = Strings{course.nvcc, "-Xptxas=-v", "--extended-lambda", "-w"} + course.nvcc_flags;
    bool names_card = false;
    for (const std::string& flag : simulation.nvcc_flags) {
        const std::string name = before(flag, '=');
        names_card = names_card || has({"-arch", "--gpu-architecture", "-gencode", "--generate-code"}, name);
        if (name != "-run" && name != "--run") {
            words.push_back(flag);
        }
    }
    if (!names_card) {
        words.push_back("-arch=" + card);
    }
    return words + Strings{"-isystem", course.root / "common/kit/include"};
}

std::string first_error(const ProcessResult& result) {
    for (const std::string& line : lines_of(BuildResult{failures_in(result.output)}.messages())) {
        if (!starts_with(line, " ") && (contains(line, "error") || contains(line, "fatal"))) {
            return line;
        }
    }
    return "nvcc " + result.how_it_ended();
}

}  // namespace

SecondOpinion ask_nvcc(const Course& course, const Simulation& simulation, const fs::path& folder) {
    SecondOpinion opinion;
    for (const std::string& file : simulation.files) {
        if (!course.cuda_missing.empty() || !(simulation.all_cuda || ends_with(file, ".cu"))) {
            continue;
        }
        const auto compile_for = [&](const std::string& card) {
            Command command(
                nvcc_command(course, simulation, card) +
                Strings{simulation.is_benchmark ? "-cubin" : "-c", file, "-o", folder / "nvcc.o"});
            command.environment = {{"LC_ALL", "C"}, {"TMPDIR", folder}};
            return run_process(command);
        };
        // The simulator's device has compute capability 8.0, but it also runs some later instructions.
        const int architecture = simulation.estimated_architecture;
        ProcessResult result = compile_for(fmt::format("sm_{}", architecture != 0 ? architecture : 80));
        if (!result.succeeded() && contains(result.output, "requires .target sm_")) {
            result = compile_for("sm_90");
        }
        if (result.succeeded()) {
            opinion.reports += report_on(file, result.output);
        } else {
            opinion.notes.push_back(fmt::format(
                "steps: note: nvcc cannot compile {}, so its kernels run without their registers being "
                "known. nvcc says:\n  {}",
                file, first_error(result)));
        }
    }
    return opinion;
}

}  // namespace steps
