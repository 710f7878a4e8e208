// Gigabytes of random data, set up and checked in a moment: one random pattern, repeated.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/compare.hpp>

namespace bench {

// A good number of items for a pattern. It is prime, so that no block, row or power of two lines up with it,
// and a kernel that reads from the wrong place gets the wrong value.
constexpr std::size_t pattern_length = 1'000'003;

// Fills device memory with copies of a pattern from the host. The last copy may be cut short.
void fill_repeating(void* device, std::size_t bytes, const void* pattern, std::size_t pattern_bytes);

template <typename T>
kit::DeviceBuffer<T> repeating(const std::vector<T>& pattern, std::size_t count) {
    kit::DeviceBuffer<T> buffer(count);
    fill_repeating(buffer.data(), buffer.bytes(), pattern.data(), pattern.size() * sizeof(T));
    return buffer;
}

// Sets every bit, which makes a float of any width a NaN: an element that is never written cannot pass.
template <typename T>
void poison([[maybe_unused]] kit::DeviceBuffer<T>& buffer) {
#ifndef BENCH_ESTIMATE  // which checks nothing, and would take gigabytes of the host's memory for this
    CUDA_CHECK(cudaMemset(buffer.data(), 0xFF, buffer.bytes()));
#endif
}

namespace detail {

void require_pattern(std::size_t size);
[[noreturn]] void fail_at(std::size_t start, const kit::Mismatch& wrong);

}  // namespace detail

// Throws std::runtime_error unless all `count` values on the device repeat `expected`.
template <typename T>
void require_repeating(const T* device, std::size_t count, std::vector<double> expected,
                       kit::Tolerance tolerance = {}) {
    detail::require_pattern(expected.size());
    std::vector<T> piece;
    for (std::size_t start = 0; start < count; start += piece.size()) {
        expected.resize(std::min(expected.size(), count - start));
        piece.resize(expected.size());
        CUDA_CHECK(
            cudaMemcpy(piece.data(), device + start, piece.size() * sizeof(T), cudaMemcpyDeviceToHost));
        if (const auto wrong = kit::first_mismatch(piece, expected, tolerance)) {
            detail::fail_at(start, *wrong);
        }
    }
}

}  // namespace bench
