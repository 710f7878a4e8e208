#include "checking/check_run.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdlib>

#include "course/build.hpp"
#include "course/program.hpp"
#include "course/resources.hpp"
#include "system/error.hpp"

namespace steps {
namespace {

constexpr std::size_t output_limit = std::size_t{4} << 20U;
constexpr int wrapper_slowdown = 5;

// The failure of a check that did not come to its own end.
Verdict bad_ending(const ProcessResult& run) {
    if (run.ending == Ending::timed_out) {
        return Verdict::fail(
            "The check did not end in time, and was stopped. Is there a loop that never ends?",
            kinds::never_ends);
    }
    if (run.ending == Ending::flooded) {
        return Verdict::fail(
            "The check was stopped, because the exercise printed too much. "
            "Is there a print in a long loop?",
            "too much output");
    }
    if (run.ending == Ending::exited) {
        return Verdict::fail(fmt::format("The program left before the check was finished, with exit code {}. "
                                         "Does the exercise call exit()?",
                                         run.code),
                             kinds::calls_exit);
    }
    const bool bad_address = run.ending == Ending::signalled && (run.code == SIGSEGV || run.code == SIGBUS);
    const char* hint = bad_address ? " Does an index or a pointer lead outside its array?" : "";
    return Verdict::fail(fmt::format("The check {}.{}", run.how_it_ended(), hint), kinds::crash);
}

}  // namespace

std::string abridged(const std::string& text) {
    constexpr std::ptrdiff_t kept = 25;
    constexpr std::size_t longest_line = 1000;
    Strings lines = lines_of(text);
    if (const std::ptrdiff_t excess = static_cast<std::ptrdiff_t>(lines.size()) - (2 * kept); excess > 1) {
        lines.erase(lines.begin() + kept + 1, lines.end() - kept);
        lines[kept] = fmt::format("[{} more lines]", excess);
    }
    std::string result;
    for (const std::string& line : lines) {
        result += line.substr(0, longest_line) + (line.size() > longest_line ? " [and more]\n" : "\n");
    }
    return result;
}

Verdict verdict_of(const ProcessResult& run, const std::string& record, const std::string& facts) {
    const auto after = [](const std::string& text, char mark) { return text.substr(text.find(mark) + 1); };
    std::map<std::string, std::string> fact;
    for (const std::string& line : lines_of(facts)) {
        fact[line.substr(0, line.find(' '))] = after(line, ' ');
    }
    const auto whole = [&](const char* name) {
        return static_cast<int>(std::strtol(fact[name].c_str(), nullptr, 10));
    };
    const auto real = [&](const char* name) { return std::strtod(fact[name].c_str(), nullptr); };

    if (starts_with(record, "skipped\n") && run.exited_with(exit_skipped)) {
        return Verdict::skip({trimmed(after(record, '\n'))});
    }
    Verdict verdict = record == "passed\n" && run.succeeded() ? Verdict::pass() : bad_ending(run);
    const bool failed = starts_with(record, "failed\n");
    // The simulator stops at a mistake with no verdict but its finding, and its report says it all.
    if (failed || (!fact["kind"].empty() && run.exited_with(exit_failed))) {
        verdict.message = failed ? after(record, '\n') : "";
        verdict.kind = fact["kind"].empty() ? kinds::other : fact["kind"];
        verdict.file = fact["file"];
        verdict.line = whole("line");
        if (!fact["unit"].empty()) {
            verdict.count = {fact["unit"], real("counted"), real("limit")};
        }
    }
    if (verdict.failed() && record == "passed\n") {
        verdict.message = fmt::format("The results were right, but then the program {}.", run.how_it_ended());
    }
    if (whole("stage") > 0) {
        verdict.stage = {whole("stage"), whole("stages"), fact["stage_name"]};
    }
    verdict.message.insert(0, abridged(run.output));
    return verdict;
}

std::optional<Obstacle> program_obstacle(const ProcessResult& run) {
    if (!run.exited_with(exit_skipped)) {
        return std::nullopt;
    }
    const Strings lines = lines_of(trimmed(trimmed(run.errors).empty() ? run.output : run.errors));
    return Obstacle{lines.empty() ? "the program cannot run on this machine" : lines.back()};
}

int check_seconds() {
    const std::string setting = environment("STEPS_TIMEOUT");
    if (setting.empty()) {
        return 60;
    }
    char* end = nullptr;
    const long seconds = std::strtol(setting.c_str(), &end, 10);
    if (*end != '\0' || seconds <= 0 || seconds > 1000000) {
        throw Error(fmt::format("STEPS_TIMEOUT must be a whole number of seconds, not '{}'", setting),
                    exit_usage);
    }
    return static_cast<int>(seconds);
}

Command capped_command(const Strings& wrapper, const Strings& arguments, const fs::path& directory) {
    Command command(wrapper + arguments);
    command.directory = directory;
    command.timeout = std::chrono::seconds(check_seconds()) * (wrapper.empty() ? 1 : wrapper_slowdown);
    command.output_limit = output_limit;
    command.hidden_variables = {"CUDASIM_KEEP_GOING", "CUDASIM_COUNTERS", "CUDASIM_RESOURCES",
                                "CUDASIM_PROGRESS_AFTER", "PYTHONOPTIMIZE"};
    return command;
}

std::optional<Obstacle> check_obstacle(const Course& course, const Lesson& lesson, const Variant& variant,
                                       Backend backend) {
    std::optional<Obstacle> found = obstacle(course, lesson, variant, backend);
    if (!found && !lesson.in_python && !course.checks_missing.empty()) {
        return Obstacle{course.checks_missing};
    }
    return found;
}

Verdict compile(const Course& course, const Lesson& lesson, const Variant& variant, const Strings& targets) {
    for (const std::string& target : targets) {
        if (!has(lesson.targets, target)) {
            return Verdict::fail(why_no_target(course, lesson, variant, target), "a file is missing");
        }
    }
    const BuildResult result = build(course, targets, lesson.name);
    if (result.succeeded()) {
        return Verdict::pass();
    }
    std::string from_nvcc;
    for (const BuildFailure& failure : result.failures) {
        from_nvcc += contains(failure.output, ".gpu.dir/") ? failure.messages : "";
    }
    const std::string messages = from_nvcc.empty() ? result.messages() : from_nvcc;
    return Verdict::does_not_compile(abridged(with_short_paths(messages, course, lesson, variant)));
}

Verdict compile_checks(const Course& course, const Lesson& lesson, const Variant& variant,
                       const std::vector<Backend>& backends) {
    Strings targets;
    for (const Backend backend : backends) {
        if (!check_obstacle(course, lesson, variant, backend)) {
            targets.push_back(lesson.check_target(variant, backend));
        }
    }
    // nvcc compiles the exercise even if no card will run it, since the simulator accepts some invalid CUDA.
    if (const std::string objects = lesson.objects_target(variant, Backend::gpu);
        has(lesson.targets, objects)) {
        targets.push_back(objects);
    }
    return compile(course, lesson, variant, targets);
}

Verdict run_check(const Course& course, const Lesson& lesson, const Variant& variant, Backend backend,
                  const Strings& wrapper) {
    const TemporaryFolder scratch;
    const TemporaryFolder records;
    const fs::path record = records.path() / "verdict";
    Command command =
        capped_command(wrapper, {course.executable(lesson.check_target(variant, backend))}, scratch.path());
    command.environment["STEPS_VERDICT_FILE"] = record;
    if (backend == Backend::sim) {
        hand_over_reports(built_reports(course, lesson, variant), records.path(), command);
    }
    command.on_wait = course.while_checking;
    const ProcessResult run = run_process(command);
    if (text_of(record).empty()) {
        throw_if_disk_full(records.path());
    }
    Verdict verdict = verdict_of(run, text_of(record), text_of(record.string() + ".facts"));
    verdict.message = with_short_paths(verdict.message, course, lesson, variant);
    verdict.file = with_short_paths(verdict.file, course, lesson, variant);
    verdict.backend = backend;
    return verdict;
}

Verdict judge(const Course& course, const Lesson& lesson, const Variant& variant, Backend backend,
              Registers registers) {
    if (const std::optional<Obstacle> in_the_way = check_obstacle(course, lesson, variant, backend)) {
        return Verdict::skip(*in_the_way);
    }
    Verdict built = compile(course, lesson, variant, {lesson.check_target(variant, backend)});
    if (!built.passed()) {
        return built;
    }
    // For nvcc's report alone. If nvcc refuses the code there is none, and the simulator has its say.
    if (const std::string objects = lesson.objects_target(variant, Backend::gpu);
        backend == Backend::sim && registers == Registers::from_nvcc && has(lesson.targets, objects)) {
        build(course, {objects}, lesson.name);
    }
    return run_check(course, lesson, variant, backend);
}

}  // namespace steps
