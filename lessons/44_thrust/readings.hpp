// Made-up readings on the host, and what plain loops make of them, to hold results against.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <kit/random.hpp>

#include "summary.hpp"

struct Readings {
    std::vector<int> stations;
    std::vector<float> degrees;
    std::vector<float> forecast;
};

// The stations are numbered from 0, and report in no order. Some always have frost, and some never.
inline Readings random_readings(int n, int station_count, std::uint64_t seed) {
    Readings all{kit::random_ints(n, seed, 0, station_count), kit::random_floats(n, seed + 1, -9, 9),
                 kit::random_floats(n, seed + 2, -3, 3)};
    const std::vector<float> climate = kit::random_floats(station_count, seed + 3, -15, 30);
    for (int i = 0; i < n; ++i) {
        all.degrees[i] += climate[all.stations[i]];
        all.forecast[i] += all.degrees[i];
    }
    return all;
}

inline double expected_error(const Readings& readings) {
    double total = 0;
    for (std::size_t i = 0; i < readings.degrees.size(); ++i) {
        total += std::pow(static_cast<double>(readings.degrees[i]) - readings.forecast[i], 2);
    }
    return total;
}

inline std::vector<int> expected_frosts(const Readings& readings) {
    std::vector<int> positions;
    for (std::size_t i = 0; i < readings.degrees.size(); ++i) {
        if (readings.degrees[i] < 0) {
            positions.push_back(static_cast<int>(i));
        }
    }
    return positions;
}

inline std::vector<Summary> expected_summaries(const Readings& readings) {
    std::map<int, Summary> by_station;
    for (std::size_t i = 0; i < readings.degrees.size(); ++i) {
        const int station = readings.stations[i];
        const float value = readings.degrees[i];
        Summary& known = by_station.try_emplace(station, Summary{station, 0, value, value, 0}).first->second;
        known.count += 1;
        known.low = std::min(known.low, value);
        known.high = std::max(known.high, value);
        known.sum += value;
    }
    std::vector<Summary> summaries;
    summaries.reserve(by_station.size());
    for (const auto& [station, summary] : by_station) {
        summaries.push_back(summary);
    }
    return summaries;
}

// Loose enough for sums in any order, and for terms that were computed as floats.
inline bool sums_agree(double actual, double expected) {
    return std::abs(actual - expected) <= 1e-9 + (1e-6 * std::abs(expected));
}

inline bool operator==(const Summary& a, const Summary& b) {
    return a.station == b.station && a.count == b.count && a.low == b.low && a.high == b.high &&
           sums_agree(a.sum, b.sum);
}
