#include "profile/estimates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "estimate/words.hpp"
#include "profile/tables.hpp"
#include "system/error.hpp"
#include "system/printable.hpp"
#include "system/terminal.hpp"
#include "workload/benchmark.hpp"
#include "workload/case_estimate.hpp"

namespace steps {
namespace {

constexpr std::size_t most_profiled_lines = 10;

using Figures = std::vector<std::pair<std::string, std::string>>;  // what each is, and its value

// "4.29 G", where G is 10^9.
std::string count_text(double count) {
    const char* unit = "";
    for (const char* larger : {" k", " M", " G", " T"}) {
        if (count >= 999.5) {
            count /= 1000;
            unit = larger;
        }
    }
    return count > 0 ? fmt::format("{:.3g}{}", count, unit) : "-";
}

std::string ratio_text(double part, double whole) {
    return part > 0 && whole > 0 ? count_text(part / whole) : "-";
}

double flops_of(const sim::Work& work) {
    return work.flops + 2 * (work.tensor_half + work.tensor_tf32 + work.tensor_int8 + work.tensor_fp64);
}

std::string local_memory_text(const sim::LaunchWork& launch) {
    const std::size_t bytes = launch.resources ? launch.resources->stack_bytes : launch.local_bytes;
    return bytes > 0 ? std::to_string(bytes) : "-";
}

Figures figures_of(const CaseWork& work, const CaseEstimate& found) {
    sim::Work sum;
    for (const sim::LaunchWork& launch : work.launches) {
        sim::add(sum, launch.total);
    }
    const sim::LaunchWork& longest = work.launches.at(found.longest);
    const double memory_bytes = sum.memory_read_bytes + sum.memory_write_bytes;
    return {{"estimated time", estimate::duration_text(found.ms)},
            {"its limit", estimate::limit_name(found.limit())},
            {"launches", std::to_string(work.launches.size())},
            {"occupancy", fmt::format("{:.0f}%", 100 * found.launches[found.longest].occupancy)},
            {"registers of a thread",
             longest.resources ? std::to_string(longest.resources->registers) : "not known"},
            {"bytes of local memory of a thread", local_memory_text(longest)},
            {"loads and stores in local memory", count_text(sum.local_loads + sum.local_stores)},
            {"loads and stores in global memory", count_text(sum.global_requests)},
            {"sectors that they touch", count_text(sum.global_sectors)},
            {"bytes between the L2 cache and memory", count_text(memory_bytes)},
            {"atomics in global memory", count_text(sum.atomic_requests)},
            {"passes over shared memory", count_text(sum.shared_passes)},
            {"bank conflicts among them", count_text(sum.shared_conflicts)},
            {"flops", count_text(flops_of(sum))},
            {"flops a byte of global loads and stores", ratio_text(flops_of(sum), sum.global_bytes)},
            {"flops a byte of memory's traffic", ratio_text(flops_of(sum), memory_bytes)}};
}

struct ProfiledLine {
    sim::SourceLine where;
    sim::Work work;
    double share = 0;  // of the case's time, with each launch's time shared out by its limit
};

// The costliest, in the order of the source.
std::vector<ProfiledLine> profiled_lines(const CaseWork& work, const CaseEstimate& found) {
    const auto place = [](const sim::SourceLine& where) { return std::pair(where.file, where.line); };
    std::map<std::pair<std::string, int>, ProfiledLine> by_place;
    for (std::size_t i = 0; i < work.launches.size(); ++i) {
        for (const sim::LineWork& line : work.launches[i].lines) {
            by_place[place(line.where)].where = line.where;
            sim::add(by_place[place(line.where)].work, line.work);
        }
        for (const estimate::LineCost& cost : found.launches[i].lines) {
            by_place[place(cost.where)].share += cost.share * found.launches[i].ms / found.ms;
        }
    }
    std::vector<ProfiledLine> lines;
    for (const auto& [where, line] : by_place) {
        if (line.share >= 0.01 || line.work.accesses > 0) {
            lines.push_back(line);
        }
    }
    std::stable_sort(lines.begin(), lines.end(), [](const ProfiledLine& a, const ProfiledLine& b) {
        return std::pair(a.share, a.work.accesses) > std::pair(b.share, b.work.accesses);
    });
    lines.resize(std::min(lines.size(), most_profiled_lines));
    std::sort(lines.begin(), lines.end(),
              [&](const ProfiledLine& a, const ProfiledLine& b) { return place(a.where) < place(b.where); });
    return lines;
}

std::string line_table(const CaseWork& work, const CaseEstimate& found) {
    std::vector<TableRow> rows;
    for (const ProfiledLine& line : profiled_lines(work, found)) {
        const sim::Work& counts = line.work;
        rows.push_back(
            {{"Cost", fmt::format("{:.0f}%", 100 * line.share)},
             {"Requests", count_text(counts.global_requests + counts.atomic_requests)},
             {"Sectors", count_text(counts.global_sectors + counts.atomic_sectors)},
             {"Passes", count_text(counts.shared_passes + counts.shared_atomic_passes +
                                   counts.shared_float_atomic_passes)},
             {"Conflicts", count_text(counts.shared_conflicts)},
             {"Local", count_text(counts.local_loads + counts.local_stores)},
             {"Flops", count_text(flops_of(counts))},
             {"Line", fmt::format("{}:{}", printable_line(fs::path(line.where.file).filename().string()),
                                  line.where.line)}});
    }
    return column_table(
        "By line", {"Cost", "Requests", "Sectors", "Passes", "Conflicts", "Local", "Flops", "Line"}, rows);
}

}  // namespace

std::string case_profile(const CaseWork& work, const std::string& heading, const CaseWork* solution,
                         const estimate::CardModel& card) {
    const CaseEstimate found = estimate_case(work, card);
    const Figures own = figures_of(work, found);
    const Figures other = solution != nullptr ? figures_of(*solution, estimate_case(*solution, card)) : own;
    std::vector<TableRow> rows;
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (own[i].second != "-" || other[i].second != "-") {
            rows.push_back({{heading, own[i].second}, {"Solution", other[i].second}, {"What", own[i].first}});
        }
    }
    const Strings columns =
        solution != nullptr ? Strings{heading, "Solution", "What"} : Strings{heading, "What"};
    const sim::LaunchWork& longest = work.launches.at(found.longest);
    std::string text = column_table(fmt::format("The benchmark's case '{}'", work.name), columns, rows) +
                       "\n" + line_table(work, found) +
                       "\nTo try: " + estimate::advice(longest, found.launches[found.longest]) + "\n";
    for (const std::string& doubt : estimate::doubts(longest)) {
        text += "Note: " + doubt + "\n";
    }
    return text;
}

std::string estimated_profile(const Course& course, const Lesson& lesson, const Variant& variant) {
    const estimate::CardModel card = estimate::load_card(course.root, usual_card);
    const fs::path file = solution_recording_file(course, lesson);
    Recording recorded = fs::exists(file) ? read_recording(file) : Recording();
    if (lesson.has_solution && recorded.key != solution_key(course, lesson)) {
        note(
            fmt::format("note: the solution's figures are missing or out of date. To record them: "
                        "./steps profile {} --record",
                        lesson.handle()));
        recorded = {};
    }

    note("Estimating at the size of the benchmark");
    SimulatedBenchmark benchmark(course, lesson, variant, card, Reach::exercise);
    const Workload& solution = benchmark.knows_registers() ? recorded.with_nvcc : recorded.without_nvcc;
    const Workload cases =
        solution.empty() ? cases_of_exercise(benchmark.run(), lesson) : benchmark.run(names_of(solution));
    if (cases.empty()) {
        throw Error("no case of the benchmark runs only the kernels of the exercise");
    }

    std::string text = fmt::format("Estimate for the {}, not a measurement.\n", card.name);
    for (const CaseWork& work : cases) {
        const auto beside = std::find_if(solution.begin(), solution.end(),
                                         [&](const CaseWork& other) { return other.name == work.name; });
        const bool compares = variant.is_student() && beside != solution.end();
        text += "\n" + case_profile(work, variant.is_student() ? "Yours" : "Solution",
                                    compares ? &*beside : nullptr, card);
    }
    return text +
           "\nA load, a store or a request is one of a whole warp. Cost is a line's share of what sets the "
           "limit.\n"
           "The limit, the occupancy and the registers are those of the longest launch. k is 10^3, M 10^6, G "
           "10^9.\n" +
           (benchmark.knows_registers()
                ? ""
                : "Without nvcc, the estimate takes it that registers limit nothing.\n") +
           "docs/estimate.md explains the estimate, and how wrong it can be.\n";
}

}  // namespace steps
