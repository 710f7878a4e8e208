// `steps profile`: where a lesson's program spends its time, and what it moves.
#include "commands/command_line.hpp"
#include "course/build.hpp"
#include "course/program.hpp"
#include "packages/need.hpp"
#include "profile/estimates.hpp"
#include "profile/tables.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"
#include "workload/benchmark.hpp"

namespace steps {
namespace {

fs::path build_profiler(const Course& course) {
    // common/bench/profiler/CMakeLists.txt writes the library's path there, if it can be built.
    const fs::path location = course.build_dir / "common/bench/profiler/location.txt";
    if (!fs::exists(location)) {
        throw Error(
            "profiling on the GPU needs CUPTI, which this toolkit lacks (docs/setup.md). With --sim you get "
            "the counts without the times.",
            exit_skipped);
    }
    build_or_throw(course, {"steps_profiler"}, "the profiler");
    return read_file(location);
}

int record_solution(const Course& course, const Lesson& lesson) {
    if (const std::optional<Obstacle> in_the_way = estimate_obstacle(course, lesson, Variant::solution())) {
        throw Error(in_the_way->reason, exit_skipped);
    }
    keep_solution_recording(course, lesson, record_benchmark(course, lesson, Reach::exercise));
    say("Wrote " + short_path(course, solution_recording_file(course, lesson)));
    return exit_passed;
}

// The profile stands without an estimate, so a failure here is only a note.
void add_estimate(const Course& course, const Lesson& lesson, const Variant& variant) {
    try {
        say("\n" + estimated_profile(course, lesson, variant));
    } catch (const Error& error) {
        note(std::string("There is no estimate: ") + error.what());
    }
}

int profile(CommandLine& line) {
    std::string name;
    bool solution = false;
    bool no_estimate = false;
    bool record = false;
    Preference preference = Preference::automatic;
    line.lesson(name).required();
    line.flag("--solution", solution, "Use the solution instead of your file");
    line.placement(preference);
    line.flag("--no-estimate", no_estimate, "In the simulator, leave out the estimate, which takes a while");
    line.flag("--record", record, "Record the solution's counts, which are shown beside a student's")
        .excludes({"--gpu", "--no-estimate"});
    const Strings arguments = line.arguments_for("the lesson's program");
    line.parse();
    const Variant variant = line.variant(solution || record);
    const Course course = equipped(line.course(), {line.course().find(name)}, Use::run, preference);

    const Lesson& lesson = course.find(name);
    if (record) {
        return record_solution(course, lesson);
    }
    const bool has_cuda = lesson.hardware != Hardware::cpu;
    const Backend backend = has_cuda ? choose_backend(course, lesson, variant, preference) : Backend::cpu;
    if (backend == Backend::cpu) {
        throw Error((has_cuda ? "with no GPU, " : "") + lesson.name +
                        " uses no CUDA, so there is nothing to profile.",
                    exit_skipped);
    }
    Command command = prepare_program(course, lesson, variant, preference);
    command.arguments += arguments;
    const TemporaryFolder folder;
    const fs::path counters = folder.path() / "counters.json";
    const bool wants_estimate = backend == Backend::sim && !no_estimate;
    const std::optional<Obstacle> in_the_way =
        wants_estimate ? estimate_obstacle(course, lesson, variant) : std::nullopt;
    if (in_the_way) {
        command.environment["CUDASIM_TABLE"] = "1";  // the counts by line, at the program's own size
    }
    if (backend == Backend::gpu) {
        command.environment["CUDA_INJECTION64_PATH"] = build_profiler(course);
        command.environment["STEPS_PROFILE_FILE"] = counters;
    } else {
        command.environment["CUDASIM_COUNTERS"] = counters;
    }
    const ProcessResult result = run_process(command);
    if (result.exited_with(exit_skipped)) {
        return exit_skipped;  // the program has said why
    }

    // The profile of a program that gives a wrong answer can still show why.
    if (fs::exists(counters)) {
        say("\n" + profile_tables(read_file(counters)));
    } else if (result.succeeded()) {
        throw Error(
            "the program left no profile: it made no CUDA call, or the driver did not load the profiler.");
    }
    if (!result.succeeded()) {
        throw Error(lesson.name + " " + result.how_it_ended());
    }
    if (in_the_way) {
        note(in_the_way->reason);
    } else if (wants_estimate) {
        add_estimate(course, lesson, variant);
    }
    return exit_passed;
}

}  // namespace

extern const Subcommand profile_command{"profile", "Show time and traffic by kernel, API call and copy",
                                        profile};

}  // namespace steps
