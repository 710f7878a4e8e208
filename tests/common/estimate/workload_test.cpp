// The files, tables and figures that are made from counted work.
#include <check/catch.hpp>

#include <fmt/format.h>

#include "../runner/support.hpp"
#include "accuracy.hpp"
#include "plots/bench_report.hpp"
#include "workload/benchmark.hpp"
#include "workload/case_estimate.hpp"

using namespace steps;
using namespace steps::testing;

namespace {

const estimate::CardModel& h100() {
    static const estimate::CardModel card = estimate::load_card(COURSE_ROOT, usual_card);
    return card;
}

// The launches of a recorded case, since those have every key that the simulator writes.
CaseWork some_case() {
    return read_recording(fs::path(COURSE_ROOT) / evidence::home / "recorded/ladders/18_transpose.json")
        .with_nvcc.back();
}

CaseWork case_of(const std::string& name, double bytes, const std::string& file) {
    CaseWork work;
    work.name = name;
    work.bytes = bytes;
    work.launches.emplace_back().launched_at.file = file;
    return work;
}

}  // namespace

TEST_CASE("an anonymous recording gives the same estimate, and names nothing") {
    const TemporaryFolder folder;
    const CaseWork work = some_case();
    REQUIRE(contains(work.json, "transpose"));
    const std::string text = recording_text({"key", {work}, {}}, true);
    CHECK_FALSE(contains(text, "transpose"));
    write_file(folder.path() / "work.json", text);
    const CaseWork again = read_recording(folder.path() / "work.json").with_nvcc.at(0);
    CHECK(std::abs(estimate_case(again, h100()).ms / estimate_case(work, h100()).ms - 1) < 1e-3);
    for (const sim::LineWork& line : again.launches.at(0).lines) {
        CHECK(line.where.line == 0);
    }

    write_file(folder.path() / "work.json", text.substr(0, 100));
    CHECK(contains(error_of([&] { read_recording(folder.path() / "work.json"); }).what(),
                   "work.json is damaged"));
}

TEST_CASE("a key changes with the code, and not with its comments or layout") {
    const TemporaryFolder folder;
    const auto key = [&](const std::string& code) {
        write_file(folder.path() / "a.cu", code);
        return key_of_sources({folder.path() / "a.cu"});
    };
    CHECK(key("int tile = 32;\n") == key("// Why.\nint tile =\n    32;  // and how\n"));
    CHECK(key("int tile = 32;\n") != key("int tile = 16;\n"));
}

TEST_CASE("a profile takes the exercise's own cases, at their largest") {
    Lesson lesson;
    lesson.exercise = {"add.cu"};
    const Workload cases{case_of("small", 1e3, "/a/add.cu"), case_of("large, naive", 1e9, "/a/bench.cu"),
                         case_of("large", 1e9, "/a/add.cu"), case_of("large and skewed", 1e9, "/a/add.cu")};
    CHECK(names_of(cases_of_exercise(cases, lesson)) == Strings{"large", "large and skewed"});
}

TEST_CASE("a case takes as long as its launches and memsets, and its roof is the lower of two") {
    CaseWork work = some_case();
    const double once = estimate_case(work, h100()).ms;
    work.launches.push_back(work.launches.front());
    work.moved_bytes = {work.bytes};
    CHECK(roof_of(work, h100()).name == "copy");
    CHECK(std::abs(estimate_case(work, h100()).ms - 2 * once - roof_of(work, h100()).ms) < 1e-9);
    work.flops = 1e3 * work.bytes;
    CHECK(roof_of(work, h100()).name == "fp32 peak");
}

TEST_CASE("an estimate cannot be read back as a measurement") {
    const std::string text = estimates_json({{"18", {some_case()}}}, h100());
    for (const char* key : {"ms", "peer_ms", "results", "device", "gb_per_s"}) {
        CHECK_FALSE(contains(text, fmt::format("\"{}\"", key)));
    }
    const BenchReport report = parse_bench_json(text, "run.json");
    CHECK(report.is_estimate);
    CHECK(contains(lines_of(bench_table(report)).at(0), "not a measurement"));
    const std::string unlabelled = replaced(text, "estimated_for", "device");
    CHECK(error_of([&] { parse_bench_json(unlabelled, "run.json"); }).exit_code() == exit_failed);
}

TEST_CASE("the three figures of accuracy") {
    const evidence::Accuracy found = evidence::accuracy_of({{"set", "a", "fast", 1, 1.1, ""},
                                                            {"set", "a", "alike", 1.4, 1.4, ""},
                                                            {"set", "a", "slow", 3, 1.2, ""},
                                                            {"set", "b", "another job", 10, 13, ""}});
    CHECK(std::abs(found.median_error - 0.2) < 1e-9);
    CHECK(found.within_two == 0.75);
    CHECK(found.pairs == 2);
    CHECK(found.misjudged_pairs == Strings{"'alike' is faster than 'slow'"});
    CHECK_FALSE(found.meets_targets());
    CHECK_FALSE(evidence::accuracy_of({}).meets_targets());
}
