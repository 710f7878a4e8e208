#include <algorithm>
#include <climits>
#include <cstddef>
#include <string>

#include "cases.cuh"
#include "raw_pointers.hpp"
#include "with_cub.hpp"

void bench::run_further(Suite& suite) {
    Weather weather;
    const int n = weather.n;
    constexpr int station_count = Weather::station_count;
    kit::DeviceBuffer<int> sorted_stations(n);
    kit::DeviceBuffer<float> sorted_degrees(n);
    kit::DeviceBuffer<std::byte> scratch(
        std::max(sort_scratch_bytes(n, station_count), sort_scratch_bytes(n, INT_MAX)));
    const auto own_kernel = [&] {
        summarise_sorted(n, station_count, sorted_stations.data(), sorted_degrees.data(),
                         weather.summaries.data());
    };
    const auto with_thrust = [&] {
        weather.unsort();
        raw::summarise(n, weather.keys.data(), weather.values.data(), weather.summaries.data());
    };
    const auto check = [&] { weather.require_summaries(); };
    const std::size_t bytes = sorted_degrees.bytes();
    const auto measure_with_cub = [&](const std::string& step, int keys_below) {
        // This sort leaves its input alone, but it gets the same first step as the lesson's.
        const auto with_cub = [&] {
            weather.unsort();
            sort_by_station(n, keys_below, weather.keys.data(), weather.values.data(), sorted_stations.data(),
                            sorted_degrees.data(), scratch.data());
            own_kernel();
        };
        suite.measure({count_label(n) + step, with_cub, check, {{"thrust", with_thrust}}, 2 * bytes});
        poison(weather.summaries);
    };
    measure_with_cub(", CUB", INT_MAX);
    measure_with_cub(", CUB and few bits", station_count);
    suite.measure({"own kernel alone at " + count_label(n), own_kernel, check, {copy_peer(bytes)}, bytes});
}
