#include "workload/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "estimate/words.hpp"
#include "system/error.hpp"
#include "system/hash.hpp"
#include "system/printable.hpp"

namespace steps {
namespace {

using nlohmann::json;

constexpr int recording_format = 1;

template <typename Read>
auto unless_damaged(const std::string& what, const Read& read) {
    try {
        return read();
    } catch (const json::exception& error) {
        throw Error(fmt::format("{} is damaged: {}", what, error.what()));
    }
}

CaseWork case_from(const json& entry) {
    return {printable_line(entry.at("case").get<std::string>()),
            entry.value("bytes", 0.0),
            entry.value("flops", 0.0),
            entry.value("precision", ""),
            entry.at("launches").get<std::vector<sim::LaunchWork>>(),
            entry.value("moved_bytes", std::vector<double>()),
            entry.dump()};
}

Workload cases_from(const json& entries) {
    Workload cases;
    for (const json& entry : entries) {
        cases.push_back(case_from(entry));
    }
    return cases;
}

// Counts that were scaled from a sample have no more digits that matter.
void shorten_numbers(json& value) {
    if (value.is_number_float()) {
        value = json::parse(fmt::format("{:.5g}", value.get<double>()));
    } else if (value.is_structured()) {
        std::for_each(value.begin(), value.end(), shorten_numbers);
    }
}

void shorten_place(json& holder, bool anonymous) {
    holder["file"] = anonymous ? "" : fs::path(holder.at("file").get<std::string>()).filename().string();
    if (anonymous) {
        holder["line"] = 0;
    }
}

// A line for the case, and one for each of its launches.
std::string stored_case(const CaseWork& work, bool anonymous) {
    json entry = json::parse(work.json);
    Strings launches;
    for (json& launch : entry.at("launches")) {
        json& lines = launch.at("lines");
        shorten_numbers(launch);
        shorten_place(launch, anonymous);
        std::for_each(lines.begin(), lines.end(), [&](json& line) { shorten_place(line, anonymous); });
        if (anonymous) {
            launch["name"] = launch["depends_on"] = "";
            std::sort(lines.begin(), lines.end());
        }
        launches.push_back(launch.dump());
    }
    entry.erase("launches");
    return fmt::format("{{\"launches\":[\n{}],\n{}", joined(launches, ",\n"), entry.dump().substr(1));
}

std::string stored_cases(const Workload& cases, bool anonymous) {
    Strings entries;
    for (const CaseWork& work : cases) {
        entries.push_back(stored_case(work, anonymous));
    }
    return "[\n" + joined(entries, ",\n") + "]";
}

}  // namespace

std::vector<sim::LaunchWork> parse_launches(const std::string& work) {
    return unless_damaged("the simulator's file of work",
                          [&] { return json::parse(work).get<std::vector<sim::LaunchWork>>(); });
}

Workload parse_benchmark(const std::string& cases, const std::string& work) {
    return unless_damaged("the benchmark's file of work", [&] {
        const json launches = json::parse(work);
        json entries = json::parse(cases);
        for (json& entry : entries) {
            entry["launches"] = json::array();
            for (std::size_t i = entry.at("first_launch"); i < entry.at("end_launch").get<std::size_t>();
                 ++i) {
                entry["launches"].push_back(launches.at(i));
            }
            entry.erase("first_launch");
            entry.erase("end_launch");
        }
        return cases_from(entries);
    });
}

Workload parse_named_launches(const Strings& names, const std::string& work) {
    return unless_damaged("the simulator's file of work", [&] {
        const json launches = json::parse(work);
        if (launches.size() != names.size()) {
            throw Error(
                fmt::format("the program names {} launches, and makes {}", names.size(), launches.size()));
        }
        Workload cases;
        for (std::size_t i = 0; i < names.size(); ++i) {
            cases.push_back(case_from({{"case", names[i]}, {"launches", json::array({launches[i]})}}));
        }
        return cases;
    });
}

std::string counters_with_estimates(const std::string& counters, const std::vector<sim::LaunchWork>& launches,
                                    const estimate::CardModel& card) {
    return unless_damaged("the simulator's file of counters", [&] {
        json all = json::parse(counters);
        all["estimated_for"] = card.name;
        for (std::size_t i = 0; i < launches.size(); ++i) {
            const estimate::Estimate found = estimate::estimate_launch(launches[i], card);
            json& kernel = all.at("kernels").at(i);
            kernel["estimated_ms"] = found.ms;
            kernel["limit"] = estimate::limit_name(found.limit);
            kernel["blocks_run"] = launches[i].blocks_run;
        }
        return all.dump(2) + "\n";
    });
}

std::string recording_text(const Recording& recording, bool anonymous) {
    return fmt::format("{{\"format\":{},\"key\":\"{}\",\n\"with_nvcc\":{},\n\"without_nvcc\":{}}}\n",
                       recording_format, recording.key, stored_cases(recording.with_nvcc, anonymous),
                       stored_cases(recording.without_nvcc, anonymous));
}

Recording read_recording(const fs::path& file) {
    return unless_damaged(file, [&] {
        const json all = json::parse(read_file(file));
        if (all.at("format") != recording_format) {
            throw Error(fmt::format("{} has format {}, and this copy of the course reads format {}",
                                    file.string(), all.at("format").dump(), recording_format));
        }
        return Recording{all.at("key"), cases_from(all.at("with_nvcc")), cases_from(all.at("without_nvcc"))};
    });
}

std::string key_of_sources(const std::vector<fs::path>& files) {
    std::string code;
    for (const fs::path& file : files) {
        for (const std::string& line : lines_of(read_file(file))) {
            code += replaced(line.substr(0, line.find("//")), " ", "");
        }
    }
    return lasting_key(code);
}

}  // namespace steps
