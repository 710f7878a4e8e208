// The tests that hold a lesson to NVIDIA's own tools.
#include <fmt/format.h>

#include "checking/check_run.hpp"
#include "suite/lesson_tests.hpp"

namespace steps {
namespace {

// Like Variant::further(), with the check of tests/NN_name/further/sm_90a/.
Variant further_sm_90a() {
    return {"further_sm_90a"};
}

fs::path find_sanitizer(const Course& course) {
    return find_program("compute-sanitizer", {fs::path(course.nvcc).parent_path()});
}

Strings sanitizer_command(const Course& course, const std::string& tool) {
    return {find_sanitizer(course), "--tool", tool, "--error-exitcode", "1"};
}

std::optional<Obstacle> card_obstacle(const Course& course, const Lesson& lesson, const Variant& variant) {
    const std::optional<Obstacle> found = check_obstacle(course, lesson, variant, Backend::gpu);
    Lesson checked = lesson;
    checked.further_needs_sm_90a |= variant.name == further_sm_90a().name;
    return found || variant.is_solution() ? found : further_obstacle(checked);
}

Verdict judge_on_card(const Course& course, const Lesson& lesson, const Variant& variant) {
    const std::optional<Obstacle> in_the_way = card_obstacle(course, lesson, variant);
    return in_the_way ? Verdict::skip(*in_the_way) : judge(course, lesson, variant, Backend::gpu);
}

Verdict sanitize_check(const Course& course, const Lesson& lesson, const Variant& variant,
                       const Strings& tools = {"memcheck", "racecheck"}) {
    if (const std::optional<Obstacle> in_the_way = card_obstacle(course, lesson, variant)) {
        return Verdict::skip(*in_the_way);
    }
    if (find_sanitizer(course).empty()) {
        return Verdict::skip({"compute-sanitizer is not installed"});
    }
    Verdict verdict = compile(course, lesson, variant, {lesson.check_target(variant, Backend::gpu)});
    for (const std::string& tool : tools) {
        if (verdict.passed()) {
            verdict = run_check(course, lesson, variant, Backend::gpu, sanitizer_command(course, tool));
        }
    }
    return verdict;
}

Verdict sanitize_program(const Course& course, const fs::path& program) {
    // A program repeats its launches at full size to time them, and the first few show what the rest would.
    // The rest still run hundreds of times slower than without the sanitizer.
    const Strings wrapper = sanitizer_command(course, "memcheck") + Strings{"--launch-count", "4"};
    const TemporaryFolder scratch;
    const ProcessResult run = run_process(capped_command(wrapper, {program}, scratch.path()));
    if (const std::optional<Obstacle> in_the_way = program_obstacle(run)) {
        return Verdict::skip(*in_the_way);
    }
    if (!run.succeeded()) {
        return Verdict::fail(
            fmt::format("{}Under memcheck the program {}.", abridged(run.output), run.how_it_ended()));
    }
    return Verdict::pass();
}

}  // namespace

Verdict test_nvcc(const Course& course, const Lesson& lesson) {
    if (!course.cuda_missing.empty() || !lesson.left_out.empty()) {
        return Verdict::skip({lesson.left_out.empty() ? course.cuda_missing : lesson.left_out});
    }
    if (lesson.has_solution) {
        Strings targets{lesson.program_target(Variant::solution(), Backend::gpu)};
        if (course.checks_missing.empty()) {
            targets.push_back(lesson.check_target(Variant::solution(), Backend::gpu));
        }
        for (const Variant& further : {Variant::further(), further_sm_90a()}) {
            if (const std::string check = lesson.check_target(further, Backend::gpu);
                has(lesson.targets, check)) {
                targets.push_back(check);
            }
        }
        if (Verdict built = compile(course, lesson, Variant::solution(), targets); built.failed()) {
            return built;
        }
    }
    if (lesson.in_python) {
        // Its exercise is host code, so nvcc has no part in the starter.
        return lesson.has_solution ? Verdict::pass() : Verdict::skip({"there is no solution to build"});
    }
    const Verdict starter = compile(course, lesson, Variant::starter(),
                                    {lesson.objects_target(Variant::starter(), Backend::gpu)});
    return lesson.starter_does_not_compile ? require_rejection(starter, lesson.starter_fails) : starter;
}

Verdict test_sanitizer(const Course& course, const Lesson& lesson) {
    const std::string program = lesson.program_target(Variant::solution(), Backend::gpu);
    Verdict verdict = sanitize_check(course, lesson, Variant::solution());
    if (verdict.passed()) {
        verdict = compile(course, lesson, Variant::solution(), {program});
    }
    return verdict.passed() ? sanitize_program(course, course.executable(program)) : verdict;
}

Verdict test_memcheck(const Course& course, const Lesson& lesson) {
    return sanitize_check(course, lesson, Variant::solution(), {"memcheck"});
}

Verdict test_further(const Course& course, const Lesson& lesson) {
    return judge_on_card(course, lesson, Variant::further());
}

Verdict test_further_sanitizer(const Course& course, const Lesson& lesson) {
    return sanitize_check(course, lesson, Variant::further());
}

Verdict test_further_sm_90a(const Course& course, const Lesson& lesson) {
    return judge_on_card(course, lesson, further_sm_90a());
}

Verdict test_further_sm_90a_sanitizer(const Course& course, const Lesson& lesson) {
    return sanitize_check(course, lesson, further_sm_90a());
}

}  // namespace steps
