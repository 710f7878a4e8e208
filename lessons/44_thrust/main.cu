// Asks the three questions of some made-up readings, and compares the answers with those of plain loops.

#include <thrust/copy.h>
#include <thrust/device_vector.h>

#include <cmath>
#include <cstdio>
#include <vector>

#include <kit/program.hpp>

#include "readings.hpp"
#include "weather.hpp"

constexpr int n = 1 << 18;
constexpr int station_count = 400;

template <typename T>
static std::vector<T> to_host(const thrust::device_vector<T>& values) {
    std::vector<T> copy(values.size());
    thrust::copy(values.begin(), values.end(), copy.begin());
    return copy;
}

static bool verdict(bool right) {
    std::printf(": %s\n", right ? "right" : "WRONG");
    return right;
}

int main() {
    return kit::run([] {
        const Readings readings = random_readings(n, station_count, 1);
        std::printf("%d readings\n", n);
        // Each of these allocates device memory and copies into it. Its destructor frees it.
        thrust::device_vector<int> stations = readings.stations;
        thrust::device_vector<float> degrees = readings.degrees;
        const thrust::device_vector<float> forecast = readings.forecast;

        const double error = squared_error(n, degrees.data(), forecast.data());
        std::printf("the forecast is typically off by %.2f degrees", std::sqrt(error / n));
        bool right = verdict(sums_agree(error, expected_error(readings)));

        thrust::device_vector<int> frosts(n);
        const int frost_count = list_frosts(n, degrees.data(), frosts.data());
        std::vector<int> positions = to_host(frosts);
        positions.resize(frost_count);
        std::printf("%d frosts", frost_count);
        right &= verdict(positions == expected_frosts(readings));

        thrust::device_vector<Summary> summaries(station_count);
        const int summary_count = summarise(n, stations.data(), degrees.data(), summaries.data());
        std::vector<Summary> table = to_host(summaries);
        table.resize(summary_count);
        std::printf("%d stations", summary_count);
        right &= verdict(table == expected_summaries(readings));
        for (int i = 0; i < summary_count && i < 3; ++i) {
            const Summary& row = table[i];
            std::printf("  station %d: %d readings from %5.1f to %5.1f, mean %5.1f\n", row.station, row.count,
                        row.low, row.high, row.sum / row.count);
        }
        return right ? 0 : 1;
    });
}
