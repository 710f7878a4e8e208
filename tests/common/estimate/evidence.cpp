// The program behind evidence.sh and the tests of the estimate's accuracy. Usage: estimate_evidence BUILD,
// and
//   record [NAME...]   counts the work again
//   report [CARD]      prints the figures, the worst cases and every kernel
//   publish            the same for the H100, and writes the figures and the plot of docs/estimate.md
//   targets SET...     fails unless these sets together meet the targets
//   keys               fails if a recording is missing, or is of other sources
//   fresh LESSON...    fails if the simulator no longer counts what was recorded
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "accuracy.hpp"
#include "packages/need.hpp"
#include "recordings.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"
#include "workload/benchmark.hpp"

namespace steps::evidence {
namespace {

constexpr std::size_t fewest_held_out = 30;
constexpr std::size_t worst_shown = 12;

std::string figures_row(const std::string& title, const Points& points) {
    const Accuracy found = accuracy_of(points);
    return points.empty() ? ""
                          : fmt::format("| {} | {} | {:.0f}% | {:.0f}% | {} of {} |\n", title, found.kernels,
                                        100 * found.median_error, 100 * found.within_two,
                                        found.pairs - found.misjudged_pairs.size(), found.pairs);
}

std::string figures_table(const fs::path& root, const std::string& card) {
    const Points points = compare(root, card, &Recording::with_nvcc).points;
    const Points without_nvcc = compare(root, card, &Recording::without_nvcc).points;
    const bool has_both = !of_sets(points, {ladders}).empty() && !of_sets(points, {held_out}).empty();
    return "| Kernels | How many | Median error | Within a factor of 2 | The faster of two is named |\n"
           "|---|--:|--:|--:|--:|\n" +
           figures_row("the steps of the ladders", of_sets(points, {ladders})) +
           figures_row("those that the model had not seen", of_sets(points, {held_out})) +
           (has_both ? figures_row("both", of_sets(points, {ladders, held_out})) : "") +
           figures_row("the same, with no nvcc to count registers",
                       of_sets(without_nvcc, {ladders, held_out})) +
           figures_row("those that the model was tried on", of_sets(points, {development}));
}

std::string points_table(const Points& points) {
    std::string text = "  measured ms  estimated ms   ratio  limit                 kernel\n";
    for (const Point& point : points) {
        text += fmt::format("  {:11.4f}  {:12.4f}  {:6.2f}  {:20}  {}\n", point.measured_ms,
                            point.estimated_ms, point.ratio(), point.limit, point.name);
    }
    return text;
}

Points worst_of(Points points) {
    std::sort(points.begin(), points.end(), [](const Point& a, const Point& b) {
        return std::abs(std::log(a.ratio())) > std::abs(std::log(b.ratio()));
    });
    points.resize(std::min(points.size(), worst_shown));
    return points;
}

void say_list(const std::string& title, const Strings& items) {
    if (!items.empty()) {
        say(fmt::format("{}\n  {}\n\n", title, joined(items, "\n  ")));
    }
}

void report(const fs::path& root, const std::string& card) {
    const Comparison found = compare(root, card, &Recording::with_nvcc);
    say("Every kernel\n" + points_table(found.points) + "\n");
    say_list("Recorded, but not measured", found.not_measured);
    say_list("Measured, but with no estimate", found.not_recorded);
    say("The worst\n" + points_table(worst_of(found.points)) + "\n");
    say_list("Pairs that the estimate has the wrong way round", accuracy_of(found.points).misjudged_pairs);
    say(figures_table(root, card));
}

void publish(const Course& course) {
    report(course.root, usual_card);
    const fs::path page = course.root / "docs/estimate.md";
    std::string text = read_file(page);
    const std::size_t start = text.find("| Kernels | How many |");
    if (start == std::string::npos) {
        throw Error(page.string() + " has no table of the figures");
    }
    const std::size_t end = std::min(text.find("\n\n", start), text.size() - 1);
    write_file(page, text.replace(start, end + 1 - start, figures_table(course.root, usual_card)));

    std::string rows;
    for (const Point& point :
         of_sets(compare(course.root, usual_card, &Recording::with_nvcc).points, {ladders, held_out})) {
        rows += fmt::format("{}\t{}\t{}\t{}\n", point.set, point.name, point.measured_ms, point.estimated_ms);
    }
    const TemporaryFolder scratch;
    write_file(scratch.path() / "points.tsv", rows);
    need({{"plots", ""}}, {course.root, course.build_dir});
    const fs::path plot = course.root / "docs/plots/estimate-errors.svg";
    Command draw({course.root / ".deps/plots/bin/python3", "-B", course.root / home / "draw_errors.py",
                  scratch.path() / "points.tsv", estimate::load_card(course.root, usual_card).name, plot});
    draw.environment["PYTHONPATH"] = course.root / "common/runner/plots";
    if (const ProcessResult run = run_process(draw); !run.succeeded()) {
        throw Error("cannot draw the plot\n" + run.output);
    }
    note(fmt::format("Wrote {} and {}", page.string(), plot.string()));
}

int hold_targets(const fs::path& root, const Strings& sets) {
    const Comparison found = compare(root, usual_card, &Recording::with_nvcc);
    const std::size_t held = of_sets(found.points, {held_out}).size();
    if (has(sets, held_out) && !fs::exists(root / home / held_out)) {
        say("skipped: there are no held-out kernels");
        return exit_skipped;
    }
    const Points points = of_sets(found.points, sets);
    const Accuracy accuracy = accuracy_of(points);
    say(points_table(worst_of(points)) + "\n");
    say_list("Pairs that the estimate has the wrong way round", accuracy.misjudged_pairs);
    say(figures_table(root, usual_card));
    const bool lacks_one = std::any_of(found.not_recorded.begin(), found.not_recorded.end(),
                                       [](const std::string& name) { return starts_with(name, held_out); });
    if (has(sets, held_out) && (held < fewest_held_out || lacks_one)) {
        throw Error(
            fmt::format("there must be {} held-out kernels, and all must be recorded", fewest_held_out));
    }
    if (!accuracy.meets_targets()) {
        throw Error("the targets are a median error of 20%, 90% within a factor of 2, and 95% of the pairs");
    }
    return exit_passed;
}

void require_none(const Strings& faults, const Strings& names) {
    if (!faults.empty()) {
        throw Error(fmt::format("out of date: {}\nTo record again: {}/evidence.sh record {}",
                                joined(faults, ", "), home, joined(names, " ")));
    }
}

int act(const Course& course, const std::string& action, const Strings& names) {
    if (action == "record") {
        record(course, names);
    } else if (action == "report") {
        report(course.root, names.empty() ? usual_card : names[0]);
    } else if (action == "publish") {
        publish(course);
    } else if (action == "targets") {
        return hold_targets(course.root, names);
    } else if (action == "keys") {
        const Strings stale = stale_recordings(course);
        require_none(stale, stale);
    } else if (action == "fresh") {
        for (const std::string& lesson : names) {
            require_none(changed_cases(course, lesson), {});
        }
    } else {
        throw Error("name one of record, report, publish, targets, keys and fresh", exit_usage);
    }
    return exit_passed;
}

}  // namespace
}  // namespace steps::evidence

int main(int argc, char** argv) {
    const steps::Strings words(argv + 1, argv + argc);
    return steps::guarded_main([&] {
        const std::string& action = words.at(1);
        return steps::evidence::act(steps::read_manifest(words[0]), action, {words.begin() + 2, words.end()});
    });
}
