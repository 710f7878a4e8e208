// Asks the exercise each of its questions, and holds the answer against that of plain loops.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include <check/guarded.hpp>
#include <check/values.hpp>

#include "raw_pointers.hpp"
#include "readings.hpp"

// The build names a backend only for the host's. There, device memory is ordinary memory, and point.cpp is
// linked.
#ifdef THRUST_DEVICE_SYSTEM
constexpr bool on_host_backend = true;
template <typename T>
using Array = check::HostArray<T>;
#else
#include <check/device_array.hpp>
constexpr bool on_host_backend = false;
template <typename T>
using Array = check::DeviceArray<T>;
#endif

// Makes the call of the exercise, which gets these two arrays of n elements of 4 bytes.
using Caller = std::function<void(void* first, void* second, const std::function<void()>& call)>;

inline void call_plainly(void* /*first*/, void* /*second*/, const std::function<void()>& call) {
    call();
}

// `clue` follows the message if the answer is wrong.
using Question = void(const Readings& readings, const std::string& clue, const Caller& caller);

inline void ask_squared_error(const Readings& readings, const std::string& clue, const Caller& caller) {
    const int n = static_cast<int>(readings.degrees.size());
    Array<float> degrees("degrees", readings.degrees);
    Array<float> forecast("forecast", readings.forecast);
    double actual = NAN;
    caller(degrees.data(), forecast.data(),
           [&] { actual = raw::squared_error(n, degrees.data(), forecast.data()); });
    const double expected = expected_error(readings);
    check::require(sums_agree(actual, expected),
                   check::with_n(n) + ", squared_error returns " + check::number(actual) +
                       " but should return " + check::number(expected) + "." + clue,
                   check::wrong_values);
    check::require_unchanged(check::with_n(n), "degrees", degrees.values(), readings.degrees);
    check::require_unchanged(check::with_n(n), "forecast", forecast.values(), readings.forecast);
}

inline void require_count(const std::string& who, int actual, std::size_t expected, const std::string& clue) {
    check::require(static_cast<std::size_t>(actual) == expected,
                   who + " returns " + std::to_string(actual) + " but should return " +
                       std::to_string(expected) + "." + clue,
                   check::wrong_values);
}

inline void ask_frosts(const Readings& readings, const std::string& clue, const Caller& caller) {
    const int n = static_cast<int>(readings.degrees.size());
    const std::vector<int> expected = expected_frosts(readings);
    Array<float> degrees("degrees", readings.degrees);
    Array<int> positions("positions", check::poisoned<int>(expected.size()));
    int count = -1;
    caller(degrees.data(), nullptr, [&] { count = raw::list_frosts(n, degrees.data(), positions.data()); });
    require_count(check::with_n(n) + ", list_frosts", count, expected.size(),
                  "\nA frost is below 0, and 0 itself is none. Is it `degrees` that your test looks at?");
    const std::vector<int> actual = positions.values();
    if (const auto wrong = kit::first_mismatch(actual, expected)) {
        check::require(false, check::describe(check::with_n(n), "positions", *wrong, actual.size()) + clue,
                       check::wrong_values);
    }
    check::require_unchanged(check::with_n(n), "degrees", degrees.values(), readings.degrees);
}

inline std::string in_words(const Summary& summary) {
    return "{station " + std::to_string(summary.station) + ", count " + std::to_string(summary.count) +
           ", low " + check::number(summary.low) + ", high " + check::number(summary.high) + ", sum " +
           check::number(summary.sum) + "}";
}

inline std::vector<Summary> poisoned_summaries(std::size_t count) {
    return std::vector<Summary>(count, {-1, -1, NAN, NAN, NAN});
}

inline void require_summaries(const std::string& situation, const std::vector<Summary>& actual,
                              const std::vector<Summary>& expected, const std::string& clue) {
    const auto [wrong, right] = std::mismatch(actual.begin(), actual.end(), expected.begin());
    if (wrong != actual.end()) {
        check::require(false,
                       situation + ", summaries[" + std::to_string(wrong - actual.begin()) + "] is " +
                           in_words(*wrong) + "\nbut should be " + in_words(*right) + "." + clue,
                       check::wrong_values);
    }
}

inline void ask_summaries(const Readings& readings, const std::string& clue, const Caller& caller) {
    const int n = static_cast<int>(readings.degrees.size());
    const std::vector<Summary> expected = expected_summaries(readings);
    Array<int> stations("stations", readings.stations);
    Array<float> degrees("degrees", readings.degrees);
    Array<Summary> summaries("summaries", poisoned_summaries(expected.size()));
    int count = -1;
    caller(stations.data(), degrees.data(),
           [&] { count = raw::summarise(n, stations.data(), degrees.data(), summaries.data()); });
    check::require(count <= static_cast<int>(expected.size()),
                   check::with_n(n) + ", summarise returns " + std::to_string(count) +
                       ", but there are only " + std::to_string(expected.size()) +
                       " stations.\nreduce_by_key combines equal keys only if they are neighbours.",
                   check::wrong_values);
    require_count(check::with_n(n) + ", summarise", count, expected.size(), "");
    require_summaries(check::with_n(n), summaries.values(), expected, clue);

    // Any order of the stations has the same total.
    const auto total = [](const std::vector<int>& all) {
        return std::accumulate(all.begin(), all.end(), std::int64_t{0});
    };
    check::require(total(stations.values()) == total(readings.stations),
                   check::with_n(n) +
                       ", summarise wrote over `stations`, which it may only reorder.\n"
                       "The outputs of reduce_by_key must not overlap its inputs: on a GPU, other threads "
                       "may still be reading them.",
                   check::wrong_way);
}

// point.cpp: how the answer was reached.
void require_fused(Question* ask, int passes, const std::string& hint);
