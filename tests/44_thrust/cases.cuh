// The readings of the benchmark, on the device: a random pattern, repeated.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>
#include <kit/error.hpp>

#include "readings.hpp"

inline void require(bool right, const std::string& what) {
    if (!right) {
        throw std::runtime_error(what + " wrong");
    }
}

// For each reading: 20 bytes here, 8 that a sort takes, 24 of an unfused pipeline and 8 of a copy.
inline int reading_count() {
    static const int count = bench::fitting_count(1 << 26, 60);
    return count;
}

struct Weather {
    static constexpr int station_count = 10'000;

    // The pattern has whole repeats, so its results need only be multiplied.
    int n = reading_count();
    int period = 1 << 20;
    int repeats = n / period;
    Readings pattern = random_readings(period, station_count, 1);
    kit::DeviceBuffer<int> stations = bench::repeating(pattern.stations, n);
    kit::DeviceBuffer<float> degrees = bench::repeating(pattern.degrees, n);

    // What a sort may reorder.
    kit::DeviceBuffer<int> keys{stations.size()};
    kit::DeviceBuffer<float> values{degrees.size()};
    kit::DeviceBuffer<Summary> summaries{std::size_t{station_count}};

    // Every run of a sort begins with this, a peer's too. Else all but the first would sort sorted keys.
    void unsort() {
        CUDA_CHECK(cudaMemcpyAsync(keys.data(), stations.data(), keys.bytes(), cudaMemcpyDeviceToDevice));
        CUDA_CHECK(cudaMemcpyAsync(values.data(), degrees.data(), values.bytes(), cudaMemcpyDeviceToDevice));
    }

    // And poisons them for the next.
    void require_summaries() {
        std::vector<Summary> expected = expected_summaries(pattern);
        for (Summary& summary : expected) {
            summary.count *= repeats;
            summary.sum *= repeats;
        }
        require(summaries.to_host() == expected, "the summaries are");
        bench::poison(summaries);
    }
};
