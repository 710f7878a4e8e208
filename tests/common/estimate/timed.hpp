// For programs whose kernels are both timed on a card and estimated in the simulator.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/cold_timer.hpp>
#include <kit/device.hpp>

// `launch` launches exactly one kernel, which must not depend on another's results. `name` is "job/version",
// and the versions of a job give the same result. A card prints the name, a tab and the milliseconds. The
// simulator launches the kernel once, and prints the name.
inline void timed(const std::string& name, const std::function<void()>& launch) {
    if (kit::simulated()) {
        launch();
        CUDA_CHECK(cudaDeviceSynchronize());
        std::printf("%s\n", name.c_str());
    } else {
        std::printf("%s\t%.6f\n", name.c_str(), kit::ColdTimer().median_ms(launch, 11));
    }
    std::fflush(stdout);
}

// Looks random, and gives another result for each x.
__host__ __device__ inline unsigned scramble(unsigned x) {
    x *= 0x9e3779b1U;
    x ^= x >> 15;
    x *= 0x85ebca6bU;
    return x ^ (x >> 13);
}

// An array whose element i is value(i % period).
template <typename T, typename Value>
kit::DeviceBuffer<T> filled(std::size_t size, std::size_t period, Value value) {
    std::vector<T> pattern(std::min(size, period));
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        pattern[i] = value(i);
    }
    kit::DeviceBuffer<T> array(size);
    for (std::size_t start = 0; start < size; start += pattern.size()) {
        const std::size_t bytes = std::min(pattern.size(), size - start) * sizeof(T);
        CUDA_CHECK(cudaMemcpy(array.data() + start, pattern.data(), bytes, cudaMemcpyHostToDevice));
    }
    return array;
}

// Numbers from 0 up to 1.
template <typename T>
kit::DeviceBuffer<T> fractions(std::size_t size) {
    return filled<T>(size, 100'003, [](unsigned i) { return static_cast<T>(scramble(i) % 65536) / 65536; });
}
