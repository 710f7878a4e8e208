// A lesson's benchmark in an estimating run of the simulator.
#pragma once

#include <optional>

#include "course/placement.hpp"
#include "workload/workload.hpp"

namespace steps {

// The card that is meant where none is named, and that recordings are made for.
inline constexpr const char* usual_card = "h100";

// Why this version of the lesson has no estimate.
std::optional<Obstacle> estimate_obstacle(const Course& course, const Lesson& lesson, const Variant& variant);

enum class Reach : std::uint8_t {
    exercise,  // nvcc is not asked about the other steps of the ladder
    ladder,    // with the further kernels, if it is the solution
};

class SimulatedBenchmark {
public:
    // Builds it. Throws an Error if it does not compile.
    SimulatedBenchmark(const Course& course, const Lesson& lesson, const Variant& variant,
                       const estimate::CardModel& card, Reach reach);

    // Runs the cases with these names, or else all. Throws an Error if the benchmark fails.
    Workload run(const Strings& only = {}) { return run(only, reports_); }
    Workload run_without_nvcc(const Strings& only = {}) { return run(only, ""); }

    [[nodiscard]] bool knows_registers() const { return !reports_.empty(); }

    // What it has left out so far, each once.
    [[nodiscard]] const Strings& notes() const { return notes_; }

private:
    Workload run(const Strings& only, const std::string& reports);

    std::string lesson_;
    std::string card_setting_;
    TemporaryFolder folder_;
    fs::path program_;
    std::string reports_;
    Strings notes_;
};

// The cases that run the exercise and nothing else, without those that are a much smaller size of another.
Workload cases_of_exercise(const Workload& cases, const Lesson& lesson);

Strings names_of(const Workload& cases);

// Where the work of the solution's cases is kept, which a handout has too.
fs::path solution_recording_file(const Course& course, const Lesson& lesson);
// The key of the solution and the benchmark as they are now.
std::string solution_key(const Course& course, const Lesson& lesson);
// Runs the benchmark with nvcc's report and without. Throws an Error if there is no report.
Recording record_benchmark(const Course& course, const Lesson& lesson, Reach reach);
// Writes the part of such a recording that belongs in that file.
void keep_solution_recording(const Course& course, const Lesson& lesson, const Recording& recording);

}  // namespace steps
