// The simulated device: a small card of compute capability 8.0.
#pragma once

#include <cstddef>

namespace sim::detail::limits {

constexpr unsigned warp_size = 32;
constexpr unsigned threads_per_block = 1024;
constexpr unsigned block_depth = 64;
constexpr unsigned grid_width = 0x7fffffff;
constexpr unsigned grid_height = 65535;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t memory_bytes = 4 * kibibyte * kibibyte * kibibyte;
constexpr std::size_t constant_bytes = 64 * kibibyte;
constexpr std::size_t shared_bytes = 48 * kibibyte;
constexpr std::size_t shared_bytes_on_request = 163 * kibibyte;

// What an estimating run takes from the card that it is asked about.
struct Card {
    std::size_t multiprocessors = 4;
    std::size_t threads_per_multiprocessor = 2048;
    std::size_t blocks_per_multiprocessor = 32;
    std::size_t shared_bytes_per_multiprocessor = limits::shared_bytes_on_request + kibibyte;
    std::size_t l1_bytes = 192 * kibibyte;  // with shared memory
    std::size_t l2_bytes = kibibyte * kibibyte;
    std::size_t memory_bytes = limits::memory_bytes;

    [[nodiscard]] std::size_t shared_bytes_on_request() const {
        return shared_bytes_per_multiprocessor - kibibyte;
    }
};

}  // namespace sim::detail::limits
