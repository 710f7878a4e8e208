// The results of the lessons' benchmarks, as one JSON file, as a table and as plots.
#pragma once

#include "system/system.hpp"
#include "workload/workload.hpp"

namespace steps {

struct BenchOutput {
    std::string lesson;  // its number, or its name where that means another lesson
    std::string json;    // what its benchmark wrote

    // False if it wrote nothing, or was stopped while it wrote.
    [[nodiscard]] bool is_whole() const;
};

// One pair of a case and a peer.
struct BenchResult {
    std::string lesson;
    std::string name;  // "SIZE" for the lesson's own kernel, and "SIZE, STEP" for another rung of its ladder
    std::string peer;
    double ms = 0;
    double peer_ms = 0;
    std::string limit;  // of an estimate
    double edges = 0;   // of a graph, that one run follows; 0 for any other work
};

struct BenchReport {
    std::string device;
    std::vector<BenchResult> results;
    bool is_estimate = false;  // then none of its times was measured
};

// What --json writes.
std::string bench_json(const std::vector<BenchOutput>& outputs);

struct LessonWork {
    std::string lesson;  // as in BenchOutput
    Workload cases;
};

// What --json writes with --estimate. No time in it has a key that a measurement has, and a reader that knows
// only measurements refuses it.
std::string estimates_json(const std::vector<LessonWork>& lessons, const estimate::CardModel& card);

// Reads either back. Any other text is an Error, which calls it `source`.
BenchReport parse_bench_json(const std::string& text, const std::string& source);

std::string bench_table(const BenchReport& report);

// Refuses a folder that a file is in the way of. Call it before the timing, so that a slip costs no run.
void require_place_for_plots(const fs::path& folder);

// Writes ladder-NN.svg and roofline.svg, with the Python in `root`/.deps/plots. The names of an estimate's
// begin with "estimated-". parse_bench_json() must have accepted `results`.
void draw_plots(const fs::path& root, const std::string& results, const fs::path& folder);

}  // namespace steps
