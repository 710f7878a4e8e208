#include <algorithm>
#include <stdexcept>

#include <bench/bench.hpp>
#include <kit/timer.hpp>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

// The value that `share` of the sorted values lie below, interpolated between its two neighbours.
double quantile(const std::vector<float>& sorted, double share) {
    const double position = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, sorted.size() - 1);
    return sorted[below] + ((sorted[above] - sorted[below]) * (position - static_cast<double>(below)));
}

nlohmann::ordered_json entry_for(const Result& result) {
    nlohmann::ordered_json entry{
        {"case", result.name},       {"ms", result.ours.ms},         {"peer", result.peer_name},
        {"peer_ms", result.peer.ms}, {"spread", result.ours.spread}, {"peer_spread", result.peer.spread},
        {"runs", result.ours.runs},
    };
    if (result.bytes > 0) {
        entry["bytes"] = result.bytes;
        entry["gb_per_s"] = kit::gigabytes_per_second(static_cast<double>(result.bytes), result.ours.ms);
    }
    if (result.flops > 0) {
        entry["flops"] = result.flops;
        entry["tflop_per_s"] = result.flops / result.ours.ms / 1e9;
    }
    if (result.edges > 0) {
        entry["edges"] = result.edges;
        entry["edges_per_s"] = static_cast<double>(result.edges) / result.ours.ms * 1e3;
    }
    if (*result.precision != '\0') {
        entry["precision"] = result.precision;
    }
    return entry;
}

}  // namespace

Timing summarise(std::vector<float> milliseconds) {
    if (milliseconds.empty()) {
        throw std::invalid_argument("bench::summarise: there are no times");
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    const double median = quantile(milliseconds, 0.5);
    const double middle_half = quantile(milliseconds, 0.75) - quantile(milliseconds, 0.25);
    return {median, median > 0 ? middle_half / median : 0, static_cast<int>(milliseconds.size())};
}

std::string to_json(const std::string& device, const std::vector<Result>& results) {
    auto entries = nlohmann::ordered_json::array();
    for (const Result& result : results) {
        entries.push_back(entry_for(result));
    }
    return nlohmann::ordered_json{{"device", device}, {"results", entries}}.dump(2) + "\n";
}

}  // namespace bench
