#include "profile/tables.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <tuple>
#include <vector>

#include "system/error.hpp"
#include "system/text.hpp"

namespace steps {
namespace {

using nlohmann::json;
using Count = std::uint64_t;

// All the calls of one kernel in one shape, of one kind of copy, or of one API function.
struct Total {
    Count calls = 0;
    Count ns = 0;
    Count min_ns = 0;
    Count max_ns = 0;
    Count bytes_read = 0;
    Count bytes_written = 0;

    // By time, else by traffic, else by number.
    [[nodiscard]] auto cost() const { return std::tuple(ns, bytes_read + bytes_written, calls); }

    void add(Count call_ns, Count read, Count written) {
        min_ns = calls == 0 ? call_ns : std::min(min_ns, call_ns);
        max_ns = std::max(max_ns, call_ns);
        calls += 1;
        ns += call_ns;
        bytes_read += read;
        bytes_written += written;
    }
};
using Totals = std::map<std::string, Total>;  // by name

Count count(const json& object, const std::string& key) {
    return object.value(key, Count{0});
}

// In the largest of the units that leaves a number of at least 1.
std::string scaled(double value, double step, std::initializer_list<const char*> units) {
    const auto* unit = units.begin();
    for (; value >= step && unit + 1 != units.end(); ++unit) {
        value /= step;
    }
    return fmt::format("{:.4g} {}", value, *unit);
}

std::string size_text(Count bytes) {
    return scaled(static_cast<double>(bytes), 1024, {"B", "KB", "MB", "GB", "TB"});
}

std::string time_text(Count ns) {
    return scaled(static_cast<double>(ns) / 1000, 1000, {"us", "ms", "s"});
}

std::string shape_text(const json& shape) {
    Strings sizes;
    for (const json& size : shape) {
        sizes.push_back(size.dump());
    }
    while (sizes.size() > 1 && sizes.back() == "1") {
        sizes.pop_back();
    }
    const std::string list = joined(sizes, ", ");
    return sizes.size() == 1 ? list : "(" + list + ")";
}

Totals device_work(const json& counters) {
    Totals totals;
    for (const json& kernel : counters.at("kernels")) {
        const std::string name = fmt::format("{}<<<{}, {}>>>", kernel.at("name").get<std::string>(),
                                             shape_text(kernel.at("grid")), shape_text(kernel.at("block")));
        totals[name].add(count(kernel, "ns"), count(kernel, "global_load_bytes"),
                         count(kernel, "global_store_bytes"));
    }
    for (const json& copy : counters.at("copies")) {
        const auto kind = copy.at("kind").get<std::string>();
        const std::string name = kind == "memset" ? kind : "copy " + replaced(kind, "_", " ");
        totals[name].add(count(copy, "ns"), kind == "memset" ? 0 : count(copy, "bytes"),
                         count(copy, "bytes"));
    }
    return totals;
}

Totals api_calls(const json& counters) {
    const json all_times = counters.value("api_times", json::object());
    Totals totals;
    for (const auto& call : counters.at("api_calls").items()) {
        const json times = all_times.value(call.key(), json::object());
        totals[call.key()] = {call.value().get<Count>(), count(times, "total_ns"), count(times, "min_ns"),
                              count(times, "max_ns")};
    }
    return totals;
}

// The costliest first.
std::vector<TableRow> rows_of(const Totals& totals) {
    Strings names;
    double all_ns = 0;
    for (const auto& [name, total] : totals) {
        names.push_back(name);
        all_ns += static_cast<double>(total.ns);
    }
    std::stable_sort(names.begin(), names.end(), [&](const std::string& a, const std::string& b) {
        return totals.at(a).cost() > totals.at(b).cost();
    });
    std::vector<TableRow> rows;
    for (const std::string& name : names) {
        const Total& total = totals.at(name);
        rows.push_back(
            {{"Name", name},
             {"Calls", std::to_string(total.calls)},
             {"Share", fmt::format("{:.1f}%", 100 * static_cast<double>(total.ns) / std::max(all_ns, 1.0))},
             {"Total", time_text(total.ns)},
             {"Average", time_text(total.ns / std::max<Count>(total.calls, 1))},
             {"Min", time_text(total.min_ns)},
             {"Max", time_text(total.max_ns)},
             {"Size", total.bytes_written > 0 ? size_text(total.bytes_written) : "-"},
             {"Read", size_text(total.bytes_read)},
             {"Written", size_text(total.bytes_written)}});
    }
    return rows;
}

std::string unified_memory_table(const json& counters, bool timed) {
    if (!counters.contains("unified_memory")) {
        return "Unified memory\n  not counted\n";
    }
    const json& memory = counters["unified_memory"];
    std::vector<TableRow> rows;
    if (count(memory, "to_device_bytes") + count(memory, "to_host_bytes") + count(memory, "device_faults") >
        0) {
        for (const std::string side : {"device", "host"}) {
            rows.push_back({{"Moved", size_text(count(memory, "to_" + side + "_bytes"))},
                            {"Page faults", std::to_string(count(memory, side + "_faults"))},
                            {"Time", time_text(count(memory, "to_" + side + "_ns"))},
                            {"Direction", "to the " + side}});
        }
    }
    const Strings time = timed ? Strings{"Time"} : Strings{};
    return column_table("Unified memory", Strings{"Moved", "Page faults"} + time + Strings{"Direction"},
                        rows);
}

std::string tables(const json& counters) {
    const bool timed = counters.contains("api_times");
    const Strings calls =
        timed ? Strings{"Calls", "Share", "Total", "Average", "Min", "Max"} : Strings{"Calls"};
    // A card tells the size of a copy, but not what a kernel reads and writes.
    const Strings traffic = timed ? Strings{"Size", "Name"} : Strings{"Read", "Written", "Name"};
    std::string text = column_table("Kernels and copies", calls + traffic, rows_of(device_work(counters))) +
                       "\n" +
                       column_table("API calls", calls + Strings{"Name"}, rows_of(api_calls(counters))) +
                       "\n" + unified_memory_table(counters, timed) + "\nHere 1 MB is 2^20 bytes.\n";
    if (!timed) {
        text += "The simulator counts what a program does; only a GPU can time it.\n";
    }
    for (const json& note : counters.value("notes", json::array())) {
        text += fmt::format("Note: {}.\n", note.get<std::string>());
    }
    return text;
}

}  // namespace

std::string column_table(const std::string& title, const Strings& columns,
                         const std::vector<TableRow>& rows) {
    if (rows.empty()) {
        return title + "\n  none\n";
    }
    Strings lines(rows.size() + 1);
    for (const std::string& column : columns) {
        Strings cells{column};
        std::size_t width = column.size();
        for (const TableRow& row : rows) {
            width = std::max(width, cells.emplace_back(row.at(column)).size());
        }
        for (std::size_t i = 0; i < lines.size(); ++i) {
            lines[i] += column == columns.back() ? "  " + cells[i] : fmt::format("  {:>{}}", cells[i], width);
        }
    }
    return title + "\n" + joined(lines, "\n") + "\n";
}

std::string profile_tables(const std::string& counters_json) {
    try {
        return tables(json::parse(counters_json));
    } catch (const json::exception& error) {
        throw Error(fmt::format("the profile is damaged: {}", error.what()));
    }
}

}  // namespace steps
