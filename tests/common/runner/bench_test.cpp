// The file of `steps bench --json`, and the table that is made from it. All figures are made up.
#include <check/catch.hpp>

#include "plots/bench_report.hpp"
#include "support.hpp"
#include "system/text.hpp"

using namespace steps;
using namespace steps::testing;

namespace {

constexpr const char* one_result = R"("device":"X","results":[{"lesson":"05","case":"4096, naive","ms":2,)"
                                   R"("peer":"copy","peer_ms":1.5,"bytes":8,"flops":4}])";

std::string stored(const std::string& more_keys = "") {
    return "{" + more_keys + one_result + "}";
}

}  // namespace

TEST_CASE("the file has a format and keeps every key, and the table gives the peer's time over ours") {
    const std::string json = bench_json(
        {{"05",
          R"({"device":"X","results":[{"case":"4096","ms":2,"peer":"copy","peer_ms":1.5,"runs":7}]})"}});
    CHECK(contains(json, "\"format\": 1"));
    CHECK(contains(json, "\"runs\": 7"));
    const std::string table = bench_table(parse_bench_json(json, "run.json"));
    CHECK(split(lines_of(table).back(), ' ') == Strings{"05", "4096", "2.0000", "copy", "1.5000", "0.750"});
}

TEST_CASE("a case that counts edges gets its rate and its peer's") {
    const std::string table =
        bench_table(parse_bench_json(replaced(stored(), "\"flops\":4", "\"edges\":6e6"), "run.json"));
    CHECK(contains(table, "0.750  3.000 billion edges a second, peer 4.000\n"));
}

TEST_CASE("a file with no format opens") {
    const BenchResult result = parse_bench_json(stored(), "old.json").results.at(0);
    CHECK(result.name == "4096, naive");
}

TEST_CASE("a name in the table cannot steer the terminal") {
    const std::string table =
        bench_table(parse_bench_json(replaced(stored(), "naive", R"(\u001b[2J)"), "run.json"));
    CHECK(contains(table, R"(4096, \x1B[2J)"));
}

TEST_CASE("a broken or foreign file is refused by name, with its fault") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "not valid JSON"},
        {stored().substr(0, 30), "not valid JSON"},
        {"[1, 2]", "no list of \"results\""},
        {R"({"device":"X","results":[]})", "no list of \"results\""},
        {R"({"device":"X","results":[3]})", "in result 1, \"lesson\" is missing"},
        {stored(R"("format":2,)"), "its format is 2"},
        {replaced(stored(), "\"X\"", "7"), "\"device\" is missing, or is not text"},
        {replaced(stored(), "\"05\"", "\"../05\""), "\"lesson\" is not two digits"},
        {replaced(stored(), "\"ms\":2", "\"ms\":0"), "in result 1, \"ms\""},
        {replaced(stored(), "1.5", "null"), "\"peer_ms\""},
        {replaced(stored(), ":8", ":1e300"), "\"bytes\""},
        {replaced(stored(), "\"flops\":4", "\"edges\":-4"), "\"edges\""},
    };
    for (const auto& fault : faults) {
        const std::string message = error_of([&] { parse_bench_json(fault.first, "odd.json"); }).what();
        INFO(fault.first << "\n" << message);
        CHECK((contains(message, "odd.json") && contains(message, fault.second)));
    }
}

TEST_CASE("a Python that fails is quoted, and leaves the earlier plots whole") {
    const TemporaryFolder root;
    const fs::path python = root.path() / ".deps/plots/bin/python3";
    testing::put(python, "#!/bin/sh\necho half >\"$4/roofline.svg\"; echo 'no matplotlib'; exit 1\n");
    fs::permissions(python, fs::perms::owner_all);
    testing::put(root.path() / "plots/roofline.svg", "earlier");
    CHECK(contains(error_of([&] { draw_plots(root.path(), stored(), root.path() / "plots"); }).what(),
                   "no matplotlib"));
    CHECK(read_file(root.path() / "plots/roofline.svg") == "earlier");
}
