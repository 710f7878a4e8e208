#include "estimate/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "system/error.hpp"
#include "system/printable.hpp"

namespace steps::estimate {
namespace {

constexpr std::size_t most_lines_shown = 3;
constexpr std::size_t most_launches_shown = 40;

std::string sides_text(const sim::Shape& shape) {
    if (shape.z > 1) {
        return fmt::format("({}, {}, {})", shape.x, shape.y, shape.z);
    }
    return shape.y > 1 ? fmt::format("({}, {})", shape.x, shape.y) : std::to_string(shape.x);
}

std::string place_text(const sim::SourceLine& where) {
    return where.file.empty()
               ? "an unknown line"
               : fmt::format("{}:{}", printable_line(fs::path(where.file).filename().string()), where.line);
}

// The code on that line, if the file is still there.
std::string code_at(const sim::SourceLine& where) {
    std::error_code unreadable;
    const Strings lines = lines_of(fs::is_regular_file(where.file, unreadable) ? text_of(where.file) : "");
    if (where.line < 1 || static_cast<std::size_t>(where.line) > lines.size()) {
        return "";
    }
    const std::string code = trimmed(lines[where.line - 1]);
    return printable_line(code.size() > 64 ? code.substr(0, 61) + "..." : code);
}

// Breaks `text` into lines that start in the same column.
std::string labelled(const std::string& label, const std::string& text) {
    constexpr std::size_t width = 100;
    std::string done;
    std::string line = fmt::format("  {:<15}", label);
    const std::size_t margin = line.size();
    for (const std::string& word : split(text, ' ')) {
        if (line.size() > margin && line.size() + 1 + word.size() > width) {
            done += line + "\n";
            line = std::string(margin, ' ');
        }
        line += " " + word;
    }
    return done + line + "\n";
}

std::string alone_text(const Estimate& estimate) {
    auto limits = all_limits;
    std::stable_sort(limits.begin(), limits.end(),
                     [&](Limit a, Limit b) { return estimate.alone_ms[a] > estimate.alone_ms[b]; });
    Strings parts;
    for (const Limit limit : limits) {
        if (parts.size() < 4 && estimate.alone_ms[limit] >= estimate.ms / 10) {
            parts.push_back(limit_name(limit) + " " + duration_text(estimate.alone_ms[limit]));
        }
    }
    return joined(parts, ", ");
}

std::string occupancy_text(const sim::LaunchWork& launch, const Estimate& estimate) {
    const double percent = 100 * estimate.occupancy;
    return fmt::format("{}%; an SM holds {} block{}{}, and the grid is {:.{}f} waves",
                       percent < 1 ? "under 1" : fmt::format("{:.0f}", percent), launch.resident_blocks,
                       launch.resident_blocks == 1 ? "" : "s",
                       launch.resources
                           ? fmt::format(" at {} registers a thread", launch.resources->registers)
                           : " if registers allow",
                       estimate.waves,
                       estimate.waves < 0.01 ? 4
                       : estimate.waves < 10 ? 2
                                             : 0);
}

std::string details(const sim::LaunchWork& launch, const Estimate& estimate) {
    std::string text = labelled("estimated time", duration_text(estimate.ms)) +
                       labelled("limit", limit_name(estimate.limit)) +
                       labelled("each alone", alone_text(estimate)) +
                       labelled("occupancy", occupancy_text(launch, estimate));
    for (std::size_t i = 0; i < std::min(estimate.lines.size(), most_lines_shown); ++i) {
        const LineCost& line = estimate.lines[i];
        if (i == 0 || line.share >= 0.05) {
            const std::string cost =
                fmt::format("{:.0f}%  {}  {}", 100 * line.share, place_text(line.where), code_at(line.where));
            text += fmt::format("  {:<15} {}\n", i == 0 ? "costly lines" : "", trimmed(cost));
        }
    }
    text += labelled("to try", advice(launch, estimate));
    for (const std::string& doubt : doubts(launch)) {
        text += labelled("note", doubt);
    }
    return text;
}

// Launches from one line, in one shape, that take about the same time.
struct AlikeLaunches {
    std::string title;
    std::string text;  // of the first
    double ms = 0;     // likewise
    std::size_t count = 0;
};

std::string validity_text(const std::vector<sim::LaunchWork>& launches) {
    Strings names;
    for (const sim::LaunchWork& launch : launches) {
        const bool ran_whole =
            launch.blocks_run >= launch.grid.count() && !launch.is_repeat && !launch.is_cut_short;
        if (!ran_whole && !has(names, printable_line(launch.name))) {
            names.push_back(printable_line(launch.name));
        }
    }
    return names.empty() ? ""
                         : fmt::format("The program's results are NOT VALID: only a sample was run of {}.\n",
                                       joined(names, ", "));
}

}  // namespace

std::string limit_name(Limit limit) {
    constexpr std::array names{
        "memory", "L2", "L1 and shared memory", "arithmetic", "tensor cores", "atomics", "latency", "launch"};
    return names.at(static_cast<std::size_t>(limit));
}

std::string duration_text(double ms) {
    const double step = ms > 0 ? std::pow(10, std::floor(std::log10(ms)) - 1) : 1;
    const double rounded = std::round(ms / step) * step;
    const auto in = [](double value, const char* unit) {
        return fmt::format("{:.{}f} {}", value, value < 9.95 ? 1 : 0, unit);
    };
    if (rounded < 0.995) {
        return in(1000 * rounded, "us");
    }
    return rounded < 995 ? in(rounded, "ms") : in(rounded / 1000, "s");
}

Strings doubts(const sim::LaunchWork& launch) {
    Strings found;
    if (!launch.depends_on.empty()) {
        found.push_back(fmt::format(
            "It reads results of {}, which did not run whole. If they decide its branches or addresses, "
            "this estimate is not valid either.",
            printable_line(launch.depends_on)));
    }
    if (launch.is_cut_short) {
        found.emplace_back("No block ran to its end, so the true time is longer, perhaps by far.");
    }
    if (launch.blocks_wait) {
        found.emplace_back(
            "Its blocks wait for each other, which is beyond the model: expect a longer time.");
    }
    if (launch.resources && launch.resources->spill_bytes > 0) {
        found.push_back(fmt::format("Each thread spills {} bytes of registers, which the model leaves out.",
                                    launch.resources->spill_bytes));
    }
    return found;
}

std::string report(const std::vector<sim::LaunchWork>& launches, const CardModel& card) {
    std::string text = fmt::format(
        "Estimate for the {}, not a measurement. Each time is for one launch on an idle card with a\ncold "
        "cache.\n",
        card.name);
    if (launches.empty()) {
        return text + "\nThe program launched no kernel.\n";
    }
    std::vector<AlikeLaunches> groups;
    double total_ms = 0;
    std::size_t left_out = 0;
    for (const sim::LaunchWork& launch : launches) {
        const Estimate estimate = estimate_launch(launch, card);
        total_ms += estimate.ms;
        const std::string title =
            fmt::format("{}<<<{}, {}>>> at {}", printable_line(launch.name), sides_text(launch.grid),
                        sides_text(launch.block), place_text(launch.launched_at));
        const auto alike = std::find_if(groups.begin(), groups.end(), [&](const AlikeLaunches& group) {
            return group.title == title && std::abs(group.ms - estimate.ms) <= 0.02 * group.ms;
        });
        if (alike != groups.end()) {
            ++alike->count;
        } else if (groups.size() < most_launches_shown) {
            groups.push_back({title, details(launch, estimate), estimate.ms, 1});
        } else {
            ++left_out;
        }
    }
    for (const AlikeLaunches& group : groups) {
        text +=
            fmt::format("\n{}{}\n{}", group.title,
                        group.count > 1 ? fmt::format(", launched {} times", group.count) : "", group.text);
    }
    std::string ending = validity_text(launches);
    if (launches.size() > 1) {
        ending =
            fmt::format("All {} launches: an estimated {}{}.\n", launches.size(), duration_text(total_ms),
                        left_out > 0 ? fmt::format(", with {} that only --counters lists", left_out) : "") +
            ending;
    }
    return ending.empty() ? text : text + "\n" + ending;
}

}  // namespace steps::estimate
