#include "plots/bench_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "course/course.hpp"
#include "estimate/words.hpp"
#include "system/error.hpp"
#include "system/printable.hpp"
#include "workload/case_estimate.hpp"

namespace steps {
namespace {

using nlohmann::json;

// It grows when a key changes its meaning or goes, but not for a new key. A file with no format has the
// first.
constexpr int newest_format = 1;

// Far beyond any measurement, and near enough that no rate or ratio overflows.
constexpr double least_amount = 1e-9;
constexpr double greatest_amount = 1e24;

std::string text_at(const json& object, const char* key) {
    if (!object.contains(key) || !object.at(key).is_string()) {
        throw std::invalid_argument(fmt::format("\"{}\" is missing, or is not text", key));
    }
    return printable_line(object.at(key).get<std::string>());
}

double amount_at(const json& object, const char* key) {
    const double amount =
        object.contains(key) && object.at(key).is_number() ? object.at(key).get<double>() : 0;
    if (amount < least_amount || amount > greatest_amount) {
        throw std::invalid_argument(fmt::format("\"{}\" is missing, or is not a number from {} to {}", key,
                                                least_amount, greatest_amount));
    }
    return amount;
}

BenchResult result_from(const json& entry, bool is_estimate) {
    const std::string lesson = text_at(entry, "lesson");
    // It becomes part of a file's name.
    const bool is_number = lesson.size() == 2 && lesson.find_first_not_of("0123456789") == std::string::npos;
    if (!is_number && !is_lesson_name(lesson)) {
        throw std::invalid_argument("\"lesson\" is not two digits, nor a lesson's name");
    }
    BenchResult result{lesson,
                       text_at(entry, "case"),
                       text_at(entry, "peer"),
                       amount_at(entry, is_estimate ? "estimated_ms" : "ms"),
                       amount_at(entry, is_estimate ? "peer_estimated_ms" : "peer_ms"),
                       is_estimate ? text_at(entry, "limit") : "",
                       entry.contains("edges") ? amount_at(entry, "edges") : 0};
    // Only draw.py uses these three, and it trusts what has passed here.
    for (const char* key : {"bytes", "flops"}) {
        if (entry.contains(key)) {
            amount_at(entry, key);
        }
    }
    if (entry.contains("precision")) {
        text_at(entry, "precision");
    }
    return result;
}

BenchReport report_from(const json& all) {
    if (all.contains("format") && all.at("format") != newest_format) {
        throw std::invalid_argument(
            fmt::format("its format is {}, and this copy of the course reads format {}",
                        all.at("format").dump(), newest_format));
    }
    const bool is_estimate = all.contains("estimated_for");
    const char* list = is_estimate ? "estimates" : "results";
    if (!all.contains(list) || !all.at(list).is_array() || all.at(list).empty()) {
        throw std::invalid_argument(fmt::format("it has no list of \"{}\"", list));
    }
    for (const char* roof : {"copy_gb_per_s", "fp32_tflop_per_s", "fp16_tflop_per_s"}) {  // for draw.py
        if (all.contains(roof)) {
            amount_at(all, roof);
        }
    }
    BenchReport report{text_at(all, is_estimate ? "estimated_for" : "device"), {}, is_estimate};
    for (const json& entry : all.at(list)) {
        try {
            report.results.push_back(result_from(entry, is_estimate));
        } catch (const std::invalid_argument& fault) {
            throw std::invalid_argument(
                fmt::format("in result {}, {}", report.results.size() + 1, fault.what()));
        }
    }
    return report;
}

json estimate_entry(const CaseWork& work, const estimate::CardModel& card) {
    const CaseEstimate found = estimate_case(work, card);
    const Roof roof = roof_of(work, card);
    json entry{{"case", work.name},
               {"estimated_ms", found.ms},
               {"limit", estimate::limit_name(found.limit())},
               {"peer", roof.name},
               {"peer_estimated_ms", roof.ms}};
    for (const auto& [key, amount] : {std::pair("bytes", work.bytes), std::pair("flops", work.flops)}) {
        if (amount > 0) {
            entry[key] = amount;
        }
    }
    if (!work.precision.empty()) {
        entry["precision"] = work.precision;
    }
    return entry;
}

// The end of a row, for work on a graph.
std::string edge_rates(const BenchResult& result) {
    if (result.edges == 0) {
        return "";
    }
    return fmt::format("  {:.3f} billion edges a second, peer {:.3f}", result.edges / result.ms / 1e6,
                       result.edges / result.peer_ms / 1e6);
}

std::string estimates_table(const BenchReport& report, std::size_t width) {
    constexpr const char* row = "{:6}  {:{}}  {:>9}  {:9}  {:>9}  {:>11}  {}\n";
    std::string table =
        fmt::format("Estimate for the {}, not a measurement.\n", report.device) +
        fmt::format(row, "lesson", "case", width, "estimate", "roof", "its time", "roof / ours", "limit");
    for (const BenchResult& result : report.results) {
        table += fmt::format(row, result.lesson, result.name, width, estimate::duration_text(result.ms),
                             result.peer, estimate::duration_text(result.peer_ms),
                             fmt::format("{:#.2g}", result.peer_ms / result.ms), result.limit);
    }
    return table;
}

}  // namespace

bool BenchOutput::is_whole() const {
    return nlohmann::json::accept(json);
}

std::string bench_json(const std::vector<BenchOutput>& outputs) {
    json all = {{"format", newest_format}, {"device", ""}, {"results", json::array()}};
    for (const BenchOutput& output : outputs) {
        const json one = json::parse(output.json);
        all["device"] = one.at("device");
        for (json result : one.at("results")) {
            result["lesson"] = output.lesson;
            all["results"].push_back(result);
        }
    }
    return all.dump(2) + "\n";
}

std::string estimates_json(const std::vector<LessonWork>& lessons, const estimate::CardModel& card) {
    json all = {{"format", newest_format},
                {"estimated_for", card.name},
                {"copy_gb_per_s", card.copy_rate},
                {"estimates", json::array()}};
    for (const std::string precision : {"fp32", "fp16"}) {
        if (const double peak = peak_tflop_per_s(card, precision); peak > 0) {
            all[precision + "_tflop_per_s"] = peak;
        }
    }
    for (const LessonWork& lesson : lessons) {
        for (const CaseWork& work : lesson.cases) {
            all["estimates"].emplace_back(estimate_entry(work, card))["lesson"] = lesson.lesson;
        }
    }
    return all.dump(2) + "\n";
}

BenchReport parse_bench_json(const std::string& text, const std::string& source) {
    const auto refusal = [&](const std::string& fault) {
        return Error(fmt::format("cannot read {} as results of ./steps bench --json: {}", source, fault));
    };
    try {
        return report_from(json::parse(text));
    } catch (const json::parse_error& fault) {
        throw refusal(fmt::format("it is not valid JSON, at byte {}", fault.byte));
    } catch (const std::exception& fault) {
        throw refusal(fault.what());
    }
}

std::string bench_table(const BenchReport& report) {
    std::size_t width = 4;
    for (const BenchResult& result : report.results) {
        width = std::max(width, result.name.size());
    }
    if (report.is_estimate) {
        return estimates_table(report, width);
    }
    std::string table = fmt::format("{}\nlesson  {:{}}  {:>10}  {:8}  {:>10}  {:>11}\n", report.device,
                                    "case", width, "ms", "peer", "peer ms", "peer / ours");
    for (const BenchResult& result : report.results) {
        table += fmt::format("{:6}  {:{}}  {:10.4f}  {:8}  {:10.4f}  {:11.3f}{}\n", result.lesson,
                             result.name, width, result.ms, result.peer, result.peer_ms,
                             result.peer_ms / result.ms, edge_rates(result));
    }
    return table;
}

}  // namespace steps
