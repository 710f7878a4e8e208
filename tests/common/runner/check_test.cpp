// Where a lesson runs, and its verdict, on a made-up machine with a card. Every executable is a shell script
// that leaves a mark, and building does nothing.
#include <check/catch.hpp>

#include "checking/check_run.hpp"
#include "checking/lesson_check.hpp"
#include "commands.hpp"
#include "suite/lesson_tests.hpp"
#include "support.hpp"

using namespace steps;
using namespace steps::testing;

namespace {

constexpr const char* passes = "echo passed >\"$STEPS_VERDICT_FILE\"";
constexpr const char* fails = "printf 'failed\\ny[3] is wrong\\n' >\"$STEPS_VERDICT_FILE\"; exit 1";

struct Machine {
    Machine() {
        course.root = course.build_dir = folder.path();
        fs::create_directory(course.root / "solutions");
        course.cmake = "true";
        course.nvcc = folder.path() / "nvcc";
        course.cuda_version = "13.0";
        Lesson& only = course.lessons.emplace_back();
        only.name = "03_sum";
        only.labels = {"managed"};
        only.has_solution = only.has_point = only.has_bench = true;
        for (const Backend backend : {Backend::sim, Backend::gpu}) {
            set_check(backend, passes);
            set_script(only.program_target(Variant::solution(), backend), backend, "");
        }
        set_script(
            only.bench_target(Variant::solution()), Backend::gpu,
            R"(echo '{"device":"X","results":[{"case":"a","ms":2,"peer":"copy","peer_ms":1}]}' >"$1")");
        options.lesson = "3";
        options.solution = true;
    }

    Lesson& lesson() { return course.lessons.front(); }

    void set_script(const std::string& target, Backend backend, const std::string& body) {
        lesson().targets.push_back(target);
        testing::put_script(course.executable(target), "touch '" + mark(backend).string() + "'\n" + body);
    }
    void set_check(Backend backend, const std::string& body) {
        set_script(lesson().check_target(Variant::solution(), backend), backend, body);
    }
    [[nodiscard]] fs::path mark(Backend backend) const { return folder.path() / name_of(backend); }
    [[nodiscard]] bool used(Backend backend) const { return fs::exists(mark(backend)); }

    Verdict check(Preference preference = Preference::automatic) {
        return check_lesson(course, lesson(), Variant::solution(), preference,
                            [&](const std::string& lines) { report += lines; });
    }

    ScopedVariable nothing_skipped{"STEPS_SKIP", ""};
    ScopedVariable no_colour{"NO_COLOR", "1"};
    TemporaryFolder folder;
    Course course;
    Options options;
    std::string report;
};

}  // namespace

TEST_CASE_METHOD(Machine, "a check runs in the simulator and on the card") {
    CHECK(check().passed());
    CHECK(report == "03_sum: passed in the simulator and on the GPU (Made-up card)\n");
    CHECK((used(Backend::sim) && used(Backend::gpu)));
}

TEST_CASE_METHOD(Machine, "--sim leaves the card alone") {
    CHECK(check(Preference::sim).passed());
    CHECK_FALSE(used(Backend::gpu));
}

TEST_CASE_METHOD(Machine, "what fails in the simulator never reaches the card") {
    set_check(Backend::sim, fails);
    CHECK(check().failed());
    CHECK(report == "y[3] is wrong\n03_sum: failed in the simulator\n");
    CHECK_FALSE(used(Backend::gpu));
}

TEST_CASE_METHOD(Machine, "a failure on the card alone fails the check") {
    set_check(Backend::gpu, fails);
    CHECK(check().failed());
    CHECK_FALSE(contains(report, "passed"));
}

TEST_CASE_METHOD(Machine, "right values are only a skip if the lesson's point could not be checked") {
    course.simulator_missing = "no Boost";
    CHECK(check().skipped());
    CHECK(contains(report, "the values are right"));
    lesson().has_point = false;
    CHECK(check().passed());
}

TEST_CASE_METHOD(Machine, "without a toolkit the simulator is enough, unless --gpu insists") {
    course.cuda_missing = "no nvcc";
    CHECK(check().passed());
    CHECK(report == "03_sum: passed in the simulator (skipped on the GPU: no nvcc)\n");
    CHECK(check(Preference::gpu).skipped());
    lesson().hardware = Hardware::gpu;
    CHECK(check().skipped());
    CHECK_FALSE(used(Backend::gpu));
}

TEST_CASE_METHOD(Machine, "a program runs on the card if there is one") {
    CHECK(run_command(course, options) == exit_passed);
    CHECK((used(Backend::gpu) && !used(Backend::sim)));
}

TEST_CASE_METHOD(Machine, "no command takes a lesson to the card if STEPS_SKIP names its label") {
    const ScopedVariable skip("STEPS_SKIP", "hang, managed");
    CHECK(run_command(course, options) == exit_passed);
    CHECK(demo_command(course, options) == exit_passed);
    CHECK(bench_command(course, options) == exit_skipped);
    CHECK(check().passed());
    CHECK(contains(report, "left out by STEPS_SKIP=managed"));
    CHECK(judge(course, lesson(), Variant::solution(), Backend::gpu).requested);
    CHECK(test_sanitizer(course, lesson()).requested);

    options.gpu = true;
    CHECK(error_of([&] { run_command(course, options); }).exit_code() == exit_skipped);
    CHECK(demo_command(course, options) == exit_skipped);
    CHECK(check_command(course, options) == exit_skipped);
    CHECK((used(Backend::sim) && !used(Backend::gpu)));
}

TEST_CASE_METHOD(Machine, "a copy without solutions skips what needs them") {
    lesson().has_solution = false;
    CHECK(demo_command(course, options) == exit_skipped);
    CHECK(check().skipped());
}

TEST_CASE_METHOD(Machine, "bench writes each result with its lesson's number") {
    options.json = folder.path() / "out.json";
    REQUIRE(bench_command(course, options) == exit_passed);
    CHECK(contains(read_file(options.json), "\"lesson\": \"03\""));

    set_script(lesson().bench_target(Variant::solution()), Backend::gpu, "exit 1");
    CHECK(bench_command(course, options) == exit_failed);
    options.json = folder.path() / "no/such/folder.json";
    CHECK(error_of([&] { bench_command(course, options); }).exit_code() == exit_usage);
}

TEST_CASE_METHOD(Machine, "a benchmark that fails keeps the cases that it finished, and still fails") {
    options.json = folder.path() / "out.json";
    const fs::path bench = course.executable(lesson().bench_target(Variant::solution()));
    testing::put_script(bench, read_file(bench) + GENERATE("exit 1", "kill -SEGV $$"));
    CHECK(bench_command(course, options) == exit_failed);
    CHECK(contains(read_file(options.json), "\"case\": \"a\""));
}

TEST_CASE_METHOD(Machine, "half a file of results is a failure, and a bad cap on memory is wrong usage") {
    options.json = folder.path() / "out.json";
    const std::string bench = lesson().bench_target(Variant::solution());
    set_script(bench, Backend::gpu, R"(echo '{"device":' >"$1")");
    CHECK(bench_command(course, options) == exit_failed);
    CHECK_FALSE(fs::exists(options.json));
    set_script(bench, Backend::gpu, "echo 'error: STEPS_GPU_MEMORY must be a size'; exit 2");
    CHECK(error_of([&] { bench_command(course, options); }).exit_code() == exit_usage);
}

TEST_CASE_METHOD(Machine, "what compute-sanitizer finds fails the test, though the values are right") {
    // Its arguments end with the program to run.
    const std::string runs_program = "for program; do :; done; \"$program\"; ";
    testing::put_script(folder.path() / "compute-sanitizer", runs_program);
    CHECK(test_sanitizer(course, lesson()).passed());
    testing::put_script(folder.path() / "compute-sanitizer",
                        runs_program + "echo \"$2 objects\"; [ $2 != racecheck ]");
    const Verdict verdict = test_sanitizer(course, lesson());
    CHECK(verdict.failed());
    CHECK(contains(verdict.message, "racecheck objects"));
    CHECK(test_memcheck(course, lesson()).passed());
    testing::put_script(folder.path() / "compute-sanitizer", runs_program + "[ $2 != memcheck ]");
    CHECK(test_memcheck(course, lesson()).failed());
}

TEST_CASE_METHOD(Machine, "only the check's own record passes it") {
    const ScopedVariable limit("STEPS_TIMEOUT", "1000");
    const std::vector<std::pair<std::string, std::string>> endings{
        {"echo passed", "left before the check was finished, with exit code 0"},
        {"exit 77", "with exit code 77"},
        {"kill -SEGV $$", "crashed (Segmentation fault)"},
        {"yes", "printed too much"},
        {std::string(passes) + "; kill -ABRT $$", "but then the program crashed"},
    };
    for (const auto& ending : endings) {
        set_check(Backend::sim, ending.first);
        const Verdict verdict = judge(course, lesson(), Variant::solution(), Backend::sim);
        INFO(verdict.message);
        CHECK(verdict.failed());
        CHECK(contains(verdict.message, ending.second));
        CHECK(lines_of(verdict.message).size() < 60);
    }
    CHECK(contains(verdict_of({Ending::timed_out, 0, "", ""}, "").message, "a loop that never ends"));
}

TEST_CASE_METHOD(Machine, "a benchmark that lacks a library is skipped, and the lesson stays") {
    lesson().bench_left_out = "cuBLAS is not installed";
    CHECK(bench_command(course, options) == exit_skipped);
    CHECK_FALSE(used(Backend::gpu));
    CHECK(check().passed());
}

TEST_CASE_METHOD(Machine, "further kernels are checked on the card, and under both tools of the sanitizer") {
    const fs::path tools = folder.path() / "tools";
    testing::put_script(folder.path() / "compute-sanitizer",
                        "echo $2 >>'" + tools.string() + "'; exec \"$5\"");
    const std::string target = lesson().check_target(Variant::further(), Backend::gpu);
    set_script(target, Backend::gpu, passes);
    CHECK(test_further(course, lesson()).passed());
    CHECK(test_further_sanitizer(course, lesson()).passed());
    CHECK(read_file(tools) == "memcheck\nracecheck\n");

    set_script(target, Backend::gpu, fails);
    CHECK(test_further(course, lesson()).failed());
    CHECK(test_further_sanitizer(course, lesson()).failed());
}

TEST_CASE_METHOD(Machine, "a lesson that needs a newer card passes in the simulator, and says why") {
    lesson().needs_sm = 89;
    const std::string reason = "03_sum needs sm_89 or later, and the Made-up card is sm_86";
    CHECK(check().passed());
    CHECK(report == "03_sum: passed in the simulator (skipped on the GPU: " + reason + ")\n");
    CHECK(choose_backend(course, lesson(), Variant::solution(), Preference::automatic) == Backend::sim);
    for (const Verdict& verdict : {check(Preference::gpu), test_further(course, lesson())}) {
        CHECK((verdict.skipped() && verdict.other_card));
        CHECK(verdict.message == reason);
    }
    CHECK(bench_command(course, options) == exit_skipped);
    CHECK_FALSE(used(Backend::gpu));

    lesson().needs_sm = 86;
    CHECK(check().passed());
    CHECK(used(Backend::gpu));
}

TEST_CASE_METHOD(Machine, "kernels for sm_90a stay off another card, and the rest of the benchmark runs") {
    lesson().further_needs_sm_90a = true;
    for (const Verdict& verdict :
         {test_further(course, lesson()), test_further_sanitizer(course, lesson())}) {
        CHECK((verdict.skipped() && verdict.other_card));
        CHECK(contains(verdict.message, "the Made-up card is sm_86"));
    }
    const fs::path bench = course.executable(lesson().bench_target(Variant::solution()));
    testing::put_script(bench, "[ \"$2\" = --no-further ] || exit 1\n" + read_file(bench));
    CHECK(bench_command(course, options) == exit_passed);
    lesson().further_needs_sm_90a = false;
    CHECK(bench_command(course, options) == exit_failed);

    // With no card to use, --require-gpu must still object.
    lesson().further_needs_sm_90a = true;
    course.cuda_missing = "no nvcc";
    CHECK_FALSE(test_further(course, lesson()).other_card);
}

TEST_CASE_METHOD(Machine, "beside further kernels for any card, those for sm_90a are skipped on their own") {
    set_script("03_sum_check_further_gpu", Backend::gpu, passes);
    set_script("03_sum_check_further_sm_90a_gpu", Backend::gpu, passes);
    for (const Verdict& verdict :
         {test_further_sm_90a(course, lesson()), test_further_sm_90a_sanitizer(course, lesson())}) {
        CHECK((verdict.skipped() && verdict.other_card));
        CHECK(contains(verdict.message, "run on sm_90 alone, and the Made-up card is sm_86"));
    }
    CHECK_FALSE(used(Backend::gpu));
    CHECK(test_further(course, lesson()).passed());

    course.cuda_missing = "no nvcc";
    CHECK_FALSE(test_further_sm_90a(course, lesson()).other_card);
}

TEST_CASE("a check shows no progress of the simulator, whatever its user has asked for") {
    const ScopedVariable asked("CUDASIM_PROGRESS_AFTER", "0");
    CHECK(run_process(capped_command({}, {"sh", "-c", "echo ${CUDASIM_PROGRESS_AFTER-unset}"}, {})).output ==
          "unset\n");
}
