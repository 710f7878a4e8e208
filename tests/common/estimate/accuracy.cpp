#include "accuracy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "estimate/words.hpp"
#include "plots/bench_report.hpp"
#include "workload/case_estimate.hpp"

namespace steps::evidence {
namespace {

using Times = std::map<std::string, double>;  // in milliseconds, by name

Times measured_times(const fs::path& root, const std::string& set, const std::string& card) {
    Times times;
    for (const fs::path& file : entries_of(root / "docs/plots")) {
        if (set != ladders || !matches_any({card + ".json", card + "-*.json"}, file.filename())) {
            continue;
        }
        const BenchReport report = parse_bench_json(read_file(file), file);
        for (const BenchResult& result : report.is_estimate ? std::vector<BenchResult>() : report.results) {
            times[result.lesson + " " + result.name] = result.ms;
        }
    }
    for (const fs::path& file : entries_of(root / home / set)) {
        if (ends_with(file.string(), "." + card + ".tsv")) {
            for (const std::string& line : split(read_file(file), '\n')) {
                times[before(line, '\t')] = std::stod(after(line, '\t'));
            }
        }
    }
    return times;
}

// The steps of a ladder have one size, which their names begin with, and the same bytes and flops.
std::string job_in_ladder(const CaseWork& work, const Workload& all) {
    const bool has_steps =
        std::any_of(all.begin(), all.end(), [](const CaseWork& each) { return contains(each.name, ", "); });
    return fmt::format("{} {} {}", has_steps ? work.name.substr(0, work.name.find(", ")) : "", work.bytes,
                       work.flops);
}

}  // namespace

Comparison compare(const fs::path& root, const std::string& card_name, Workload Recording::* kind) {
    const estimate::CardModel card = estimate::load_card(root, card_name);
    Comparison found;
    for (const std::string set : {ladders, held_out, development}) {
        Times times = measured_times(root, set, card_name);
        if (times.empty()) {
            continue;
        }
        for (const fs::path& file : entries_of(root / home / "recorded" / set)) {
            const Workload cases = read_recording(file).*kind;
            const std::string lesson = set == ladders ? file.stem().string().substr(0, 2) + " " : "";
            for (const CaseWork& work : cases) {
                const std::string name = lesson + work.name;
                const auto time = times.extract(name);
                if (time.empty()) {
                    found.not_measured.push_back(name);
                    continue;
                }
                const CaseEstimate estimated = estimate_case(work, card);
                const std::string job =
                    set == ladders ? lesson + job_in_ladder(work, cases) : before(name, '/');
                found.points.push_back(
                    {set, job, name, time.mapped(), estimated.ms, estimate::limit_name(estimated.limit())});
            }
        }
        for (const auto& [name, ms] : times) {
            found.not_recorded.push_back(fmt::format("{} {}", set, name));
        }
    }
    return found;
}

Points of_sets(const Points& points, const Strings& sets) {
    Points chosen;
    std::copy_if(points.begin(), points.end(), std::back_inserter(chosen),
                 [&](const Point& point) { return has(sets, point.set); });
    return chosen;
}

double Accuracy::pairs_right() const {
    return pairs == 0 ? 0 : 1 - static_cast<double>(misjudged_pairs.size()) / static_cast<double>(pairs);
}

Accuracy accuracy_of(const Points& points) {
    Accuracy found;
    if (points.empty()) {
        return found;
    }
    std::vector<double> errors;
    double near = 0;
    for (const Point& point : points) {
        errors.push_back(std::abs(point.ratio() - 1));
        near += point.ratio() >= 0.5 && point.ratio() <= 2 ? 1 : 0;
        for (const Point& slower : points) {
            if (slower.set != point.set || slower.job != point.job ||
                slower.measured_ms < 1.5 * point.measured_ms) {
                continue;
            }
            ++found.pairs;
            if (slower.estimated_ms <= point.estimated_ms) {
                found.misjudged_pairs.push_back(
                    fmt::format("'{}' is faster than '{}'", point.name, slower.name));
            }
        }
    }
    std::sort(errors.begin(), errors.end());
    found.kernels = points.size();
    found.median_error = (errors[(errors.size() - 1) / 2] + errors[errors.size() / 2]) / 2;
    found.within_two = near / static_cast<double>(points.size());
    return found;
}

}  // namespace steps::evidence
