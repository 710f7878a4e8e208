// The tests that a lesson's check rejects what it should, and nothing else.
#include <fmt/format.h>

#include "checking/check_run.hpp"
#include "checking/lesson_check.hpp"
#include "suite/edit.hpp"
#include "suite/lesson_tests.hpp"
#include "suite/pattern.hpp"
#include "system/error.hpp"

namespace steps {
namespace {

// What follows the word "error" in the lines that a compiler or a linker begins itself.
std::string error_texts(const std::string& messages) {
    std::string texts;
    for (const std::string& line : lines_of(messages)) {
        const std::size_t at = std::min(line.find("error"), line.find("undefined reference"));
        if (at != std::string::npos && !starts_with(line, " ")) {
            texts += line.substr(at) + '\n';
        }
    }
    return texts;
}

Expectation expectation_of(const fs::path& folder, const std::string& name) {
    for (const fs::path& answer : answers_in(folder)) {
        if (answer.stem() == name) {
            return parse_expectation(read_file(answer));
        }
    }
    throw Error(fmt::format("{} has no answer called {}", folder.string(), name), exit_usage);
}

// What `steps check` makes of a variant, on a card only if the lesson runs nowhere else.
Verdict check_as_a_student(const Course& course, const Lesson& lesson, const Variant& variant) {
    return check_lesson(course, lesson, variant,
                        lesson.hardware == Hardware::gpu ? Preference::gpu : Preference::sim);
}

}  // namespace

Verdict require_rejection(const Verdict& verdict, const std::string& expected) {
    if (verdict.skipped()) {
        return verdict;
    }
    if (verdict.passed()) {
        return Verdict::fail(fmt::format("The check should fail with \"{}\", but it passes.", expected));
    }
    if (!contains(verdict.compile_error() ? error_texts(verdict.message) : verdict.message, expected)) {
        return Verdict::fail(fmt::format("The check should fail with \"{}\", but {}:\n{}", expected,
                                         verdict.compile_error() ? "the code does not compile" : "it says",
                                         verdict.message));
    }
    return Verdict::pass(verdict.message);
}

Verdict test_starter(const Course& course, const Lesson& lesson) {
    const Verdict verdict = judge(course, lesson, Variant::starter(), lesson.humblest_backend());
    if (Verdict rejected = require_rejection(verdict, lesson.starter_fails); !rejected.passed()) {
        return rejected;
    }
    if (verdict.compile_error() != lesson.starter_does_not_compile) {
        return Verdict::fail("STARTER_DOES_NOT_COMPILE is wrong about this starter:\n" + verdict.message);
    }
    // The page shows what `steps check` prints, which for a compile error is nvcc's message if there is an
    // nvcc.
    const std::string report = check_as_a_student(course, lesson, Variant::starter()).report;
    for (const Claim& claim : read_page(course, lesson).claims) {
        const std::optional<std::string> missing = first_missing(claim.lines, lines_of(report), claim.varies);
        if (claim.kind == Claim::Kind::starter_prints && missing) {
            return Verdict::fail(
                fmt::format("The block at line {} of the page shows:\n{}\n\nThe check prints:\n{}",
                            claim.line, *missing, report));
        }
    }
    return Verdict::pass(report);
}

Verdict test_right_answer(const Course& course, const Lesson& lesson, const std::string& name) {
    const Variant variant = Variant::right(name);
    const std::optional<Obstacle> in_the_way =
        check_obstacle(course, lesson, variant, lesson.humblest_backend());
    return in_the_way ? Verdict::skip(*in_the_way) : check_as_a_student(course, lesson, variant);
}

Verdict test_wrong_answer(const Course& course, const Lesson& lesson, const std::string& name) {
    const Expectation expected = expectation_of(course.tests(lesson) / "wrong", name);
    if (expected.needs_nvcc && !course.cuda_missing.empty()) {
        return Verdict::skip({course.cuda_missing});
    }
    const Verdict verdict = judge(course, lesson, Variant::wrong(name), lesson.humblest_backend(),
                                  expected.needs_nvcc ? Registers::from_nvcc : Registers::not_needed);
    if (verdict.failed() && !expected.kind.empty() && verdict.kind != expected.kind) {
        return Verdict::fail(fmt::format("The kind should be \"{}\", but it is \"{}\":\n{}", expected.kind,
                                         verdict.kind, verdict.message));
    }
    return require_rejection(verdict, expected.text);
}

}  // namespace steps
