// `steps test`: the course's own suite, through CTest.
#include <algorithm>
#include <set>

#include "checking/verdict.hpp"
#include "commands/command_line.hpp"
#include "course/build.hpp"
#include "course/placement.hpp"
#include "packages/need.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// What the tests of common/ need besides the lessons' packages.
std::vector<Need> needs_of_suite(const Course& course) {
    std::vector<Need> needs;
    if (std::any_of(course.lessons.begin(), course.lessons.end(),
                    [](const Lesson& lesson) { return lesson.in_python; })) {
        needs.push_back({"packaging", "this leaves out the tests of pip install"});
    }
    if (fs::exists(course.root / "tests/common/site")) {
        needs.push_back({"site", "this leaves out the tests of the site"});
        needs.push_back({"site_tests", "this leaves out the tests of the site and the notebook"});
    }
    if (fs::exists(course.root / "tests/common/plots")) {
        needs.push_back({"plots", "this leaves out the tests of the plots"});
    }
    return needs;
}

// The lesson, if the arguments make CTest run tests of that one alone.
std::optional<Lesson> only_lesson_tested(const Course& course, const Strings& arguments) {
    const Strings show{course.ctest, "--test-dir", course.build_dir, "--show-only", "--fixture-exclude-setup",
                       "judge"};
    std::set<std::string> subjects;
    for (const std::string& line : lines_of(run_process(Command(show + arguments)).output)) {
        if (starts_with(line, "  Test ")) {  // "  Test  #12: 04_one_block.page"
            const std::string name = line.substr(line.find(": ") + 2);
            subjects.insert(name.substr(0, name.find('.')));
        }
    }
    for (const Lesson& lesson : course.lessons) {
        if (subjects == std::set{lesson.name}) {
            return lesson;
        }
    }
    return std::nullopt;
}

void build_for_suite(const Course& course) {
    const bool no_gpu = gpu_obstacle(course, {}).has_value();
    const BuildResult built =
        build(course, {no_gpu ? "all_without_gpu" : "all"}, "the solutions and the tests");
    if (!built.succeeded()) {
        throw Error("the course does not compile\n" + built.messages());
    }
    // Each test would build its own, but one at a time. Some must not compile, which their tests judge.
    build(course, {no_gpu ? "answers_without_gpu" : "wrong_answers"}, "the starters and the wrong answers");
}

int test(CommandLine& line) {
    bool require_gpu = false;
    line.flag("--require-gpu", require_gpu, "Fail a GPU test that is skipped, unless by STEPS_SKIP");
    const Strings arguments = line.arguments_for("ctest");
    line.parse();
    line.require_solutions("test tests them. To check your own files: ./steps check --all");
    const std::optional<Lesson> lesson = only_lesson_tested(line.course(), arguments);
    const Course course = lesson ? equipped(line.course(), {*lesson}, Use::check)
                                 : equipped(line.course(), line.course().lessons, Use::check,
                                            Preference::automatic, needs_of_suite(line.course()));
    if (!course.checks_missing.empty()) {
        throw Error(course.checks_missing, require_gpu ? exit_failed : exit_skipped);
    }
    if (lesson) {
        build_or_throw(course, {"steps_judge"}, "the judge");  // which builds what each test needs
    } else {
        build_for_suite(course);
    }

    const TemporaryFolder scratch;
    const fs::path report = scratch.path() / "report.xml";
    // The judge is built by now, and building it is no test to count.
    Command command({course.ctest, "--test-dir", course.build_dir, "--parallel",
                     std::to_string(parallel_jobs()), "--output-on-failure", "--no-tests=error",
                     "--output-junit", report, "--exclude-regex", "^build_judge$", "--fixture-exclude-setup",
                     "judge"});
    command.arguments += arguments;
    command.streams = Streams::inherited;
    if (require_gpu) {
        command.environment["STEPS_REQUIRE_GPU"] = "1";
    }
    if (!environment("NO_COLOR").empty()) {
        command.environment["CLICOLOR"] = "0";
    }
    const ProcessResult result = run_process(command);
    if (!fs::exists(report)) {
        throw Error("ctest " + result.how_it_ended() + ", and ran no test");
    }
    const Tally tally = tally_of_junit(read_file(report));
    say("\n" + tally.summary());
    return result.succeeded() ? tally.exit_code() : exit_failed;
}

}  // namespace

extern const Subcommand test_command{"test", "Run the course's own test suite", test};

}  // namespace steps
