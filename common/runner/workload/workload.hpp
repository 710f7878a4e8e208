// The work that an estimating run of the simulator has counted, case by case, and the files that hold it.
#pragma once

#include <string>
#include <vector>

#include <sim/work.hpp>

#include "estimate/model.hpp"

namespace steps {

// One case of a benchmark.
struct CaseWork {
    std::string name;
    double bytes = 0;  // these three are the benchmark's own words, as in bench::Case
    double flops = 0;
    std::string precision;
    std::vector<sim::LaunchWork> launches;
    std::vector<double> moved_bytes;  // by each memset, and each copy within the device
    std::string json;                 // all of the above, as it was read
};
using Workload = std::vector<CaseWork>;

// Each of these throws an Error if its text is damaged. `work` is the file that CUDASIM_WORK names.
std::vector<sim::LaunchWork> parse_launches(const std::string& work);
// `cases` is what a benchmark's harness wrote.
Workload parse_benchmark(const std::string& cases, const std::string& work);
// For a program that makes one launch for each name.
Workload parse_named_launches(const Strings& names, const std::string& work);

// The simulator's counters, with `estimated_ms` and `limit` for each launch.
std::string counters_with_estimates(const std::string& counters, const std::vector<sim::LaunchWork>& launches,
                                    const estimate::CardModel& card);

// Work that is kept in a file. It holds no time, so it stays true when the model or a card's rates change.
struct Recording {
    std::string key;  // of the sources that it was made from
    Workload with_nvcc;
    Workload without_nvcc;  // then registers are not known, which can change the occupancy
};

// An `anonymous` text names no kernel, file or line, and does not keep the order of the lines.
std::string recording_text(const Recording& recording, bool anonymous);
Recording read_recording(const fs::path& file);

// The key of these sources. Their layout and their // comments do not count.
std::string key_of_sources(const std::vector<fs::path>& files);

}  // namespace steps
