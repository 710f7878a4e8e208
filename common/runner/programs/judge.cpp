// steps_judge: what CTest runs. It exits 0, 1 or 77, and gives the reason for a skip in its last line.
//
//   steps_judge BUILD page|build|starter|nvcc|sanitizer|further|further_sanitizer|student LESSON
//   steps_judge BUILD output|check LESSON cpu|sim|gpu
//   steps_judge BUILD sanitizer LESSON memcheck
//   steps_judge BUILD further LESSON sim
//   steps_judge BUILD further|further_sanitizer LESSON sm_90a
//   steps_judge BUILD right|wrong LESSON NAME
//   steps_judge BUILD guard LABEL,... COMMAND...   runs the command, unless its labels rule that out here
//   steps_judge BUILD skip LABEL,... REASON
#include "checking/check_run.hpp"
#include "checking/lesson_check.hpp"
#include "suite/lesson_tests.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

Backend backend_named(const std::string& name) {
    for (const Backend backend : {Backend::cpu, Backend::sim, Backend::gpu}) {
        if (name == name_of(backend)) {
            return backend;
        }
    }
    throw Error("there is no backend '" + name + "'", exit_usage);
}

Verdict run_lesson_test(const Course& course, const Lesson& lesson, const std::string& kind,
                        const std::string& detail) {
    const auto sanitize = detail == "memcheck" ? test_memcheck : test_sanitizer;
    const auto check_further = detail == "sm_90a" ? test_further_sm_90a : test_further;
    const auto sanitize_further = detail == "sm_90a" ? test_further_sm_90a_sanitizer : test_further_sanitizer;
    const std::map<std::string, std::function<Verdict()>> tests{
        {"page", [&] { return test_page(course, lesson); }},
        {"build", [&] { return test_build(course, lesson); }},
        {"output", [&] { return test_output(course, lesson, backend_named(detail)); }},
        {"check", [&] { return judge(course, lesson, Variant::solution(), backend_named(detail)); }},
        {"starter", [&] { return test_starter(course, lesson); }},
        {"right", [&] { return test_right_answer(course, lesson, detail); }},
        {"wrong", [&] { return test_wrong_answer(course, lesson, detail); }},
        {"nvcc", [&] { return test_nvcc(course, lesson); }},
        {"sanitizer", [&] { return sanitize(course, lesson); }},
        {"further",
         [&] {
             return detail == "sim" ? judge(course, lesson, Variant::further(), Backend::sim)
                                    : check_further(course, lesson);
         }},
        {"further_sanitizer", [&] { return sanitize_further(course, lesson); }},
        {"student",
         [&] {
             const Verdict verdict =
                 check_lesson(course, lesson, Variant::student(), Preference::automatic, say);
             return verdict.failed() ? Verdict::fail({}) : verdict;  // the report is printed by now
         }},
    };
    if (tests.count(kind) == 0) {
        throw Error("there is no kind of test '" + kind + "'", exit_usage);
    }
    return tests.at(kind)();
}

Verdict run_guarded(const Course& course, const Strings& labels, const Strings& arguments) {
    const std::optional<Obstacle> in_the_way =
        has(labels, "gpu") ? gpu_obstacle(course, labels) : skipped_by_request(labels);
    if (in_the_way) {
        return Verdict::skip(*in_the_way);
    }
    const ProcessResult run = run_process(Command(arguments));
    if (run.exited_with(exit_skipped)) {
        return Verdict::skip({trimmed(run.output)});
    }
    return run.succeeded() ? Verdict::pass(run.output)
                           : Verdict::fail(run.output + "The test " + run.how_it_ended());
}

// With STEPS_REQUIRE_GPU, a GPU test may be skipped only because STEPS_SKIP asks for that, or because it is
// for another kind of card.
int conclude(const Verdict& verdict, bool needs_gpu) {
    if (!verdict.skipped()) {
        say(verdict.message);
        return verdict.passed() ? exit_passed : exit_failed;
    }
    if (needs_gpu && !verdict.requested && !verdict.other_card && !environment("STEPS_REQUIRE_GPU").empty()) {
        say("--require-gpu does not let this test be skipped: " + verdict.message);
        return exit_failed;
    }
    say("skipped: " + verdict.message);
    return exit_skipped;
}

// `subject` is a lesson, or labels.
int serve(const Course& course, const std::string& kind, const std::string& subject, const Strings& rest) {
    const std::string detail = rest.empty() ? "" : rest.front();
    if (kind == "guard" || kind == "skip") {
        const Strings labels = split(subject, ',');
        const Verdict verdict = kind == "guard"
                                    ? run_guarded(course, labels, rest)
                                    : Verdict::skip(skipped_by_request(labels).value_or(Obstacle{detail}));
        return conclude(verdict, has(labels, "gpu"));
    }
    fs::current_path(course.root);  // pages give paths relative to the root
    const Lesson& lesson = course.find(subject);
    const bool needs_gpu = lesson.hardware == Hardware::gpu || detail == "gpu" ||
                           (has({"sanitizer", "further", "further_sanitizer"}, kind) && detail != "sim");
    return conclude(run_lesson_test(course, lesson, kind, detail), needs_gpu);
}

}  // namespace
}  // namespace steps

int main(int argc, char** argv) {
    return steps::guarded_main([&] {
        if (argc < 4) {
            throw steps::Error("usage: steps_judge BUILD KIND LESSON [DETAIL]", steps::exit_usage);
        }
        const steps::Course course = steps::read_manifest(steps::fs::canonical(argv[1]));
        return steps::serve(course, argv[2], argv[3], {argv + 4, argv + argc});
    });
}
