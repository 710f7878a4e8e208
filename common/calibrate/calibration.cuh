// What the microbenchmarks share: the card, a stopwatch, some memory, and the file that they write.
#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <sstream>
#include <string>

#include <kit/buffer.hpp>
#include <kit/cold_timer.hpp>

namespace calibrate {

using Work = std::function<void()>;

constexpr int block_size = 256;

class Calibration {
public:
    // Measures the clock and an empty launch, which all other figures need.
    Calibration();

    void heading(const std::string& text);
    void put(const std::string& key, double value, const std::string& meaning);
    [[nodiscard]] std::string text() const { return file_.str(); }

    // The time of one launch, less that of an empty one.
    double nanoseconds(const Work& work);
    double cycles(const Work& work) { return nanoseconds(work) * gigahertz_; }

    // As many blocks as the card holds at once, and the warps of them that one SM gets.
    [[nodiscard]] int full_grid() const { return card.multiProcessorCount * blocks_per_sm(); }
    [[nodiscard]] int warps_per_sm() const { return blocks_per_sm() * block_size / 32; }

    // A power of two of words that stays in the L2 cache.
    [[nodiscard]] unsigned cached_words() const;

    // Random words, far more than any cache holds.
    static constexpr unsigned words = 1U << 28;
    [[nodiscard]] unsigned* data() { return data_.data(); }

    cudaDeviceProp card{};

private:
    [[nodiscard]] int blocks_per_sm() const { return card.maxThreadsPerMultiProcessor / block_size; }

    kit::ColdTimer timer_;
    kit::DeviceBuffer<unsigned> data_{words};
    double launch_ns_ = 0;
    double gigahertz_ = 0;
    std::ostringstream file_;
};

void measure_blocks(Calibration& run);
void measure_memory(Calibration& run);
void measure_sm(Calibration& run);
void measure_arithmetic(Calibration& run);
void measure_tensor_cores(Calibration& run);
void measure_atomics(Calibration& run);

__device__ inline unsigned thread_number() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

// Looks random, and gives another result for each x.
__device__ inline unsigned scramble(unsigned x) {
    x *= 0x9e3779b1U;
    x ^= x >> 15;
    x *= 0x85ebca6bU;
    return x ^ (x >> 13);
}

// The compiler drops work whose result is not used. This uses one, and almost never stores it.
template <typename T>
__device__ void keep(T result, unsigned* data) {
    if (result == T(123457)) {
        *data = 1;
    }
}

}  // namespace calibrate
