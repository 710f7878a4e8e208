// Arrays for a student's code to work on, which notice writes beyond their ends.
// Nothing here needs CUDA; the array in device memory is in <check/device_array.hpp>.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <check/check.hpp>

namespace check {

// What an output holds before the call, so that an element nobody writes cannot be right by luck.
template <typename T>
std::vector<T> poisoned(std::size_t size) {
    using Limits = std::numeric_limits<T>;
    if constexpr (!Limits::is_specialized && std::is_convertible_v<float, T>) {  // fp16 and bf16
        return std::vector<T>(size, T(std::numeric_limits<float>::quiet_NaN()));
    } else {
        return std::vector<T>(size, Limits::has_quiet_NaN ? Limits::quiet_NaN() : Limits::max());
    }
}

// Lays out an array between two margins of known bytes, and later finds whether those have changed.
template <typename T>
class Margins {
public:
    // As wide as the largest block. A multiple of 256 bytes too, which keeps the array aligned as usual.
    static constexpr std::size_t usual_width = 1024;

    Margins(std::string name, std::size_t width) : name_(std::move(name)), width_(width) {}

    [[nodiscard]] std::size_t width() const { return width_; }

    [[nodiscard]] std::vector<T> surround(const std::vector<T>& values) const {
        std::vector<T> whole(values.size() + 2 * width_, marker());
        std::copy(values.begin(), values.end(), whole.begin() + width_);
        return whole;
    }

    // The array without its margins. Fails the check if either was written.
    [[nodiscard]] std::vector<T> strip(const std::vector<T>& whole) const {
        const std::size_t size = whole.size() - 2 * width_;
        for (std::size_t i = 0; i < width_; ++i) {
            require_marker(whole, width_ + size + i);
            require_marker(whole, width_ - 1 - i);
        }
        return std::vector<T>(whole.begin() + width_, whole.end() - width_);
    }

private:
    // As a float or a double this is an ordinary number. A NaN would hide `y[i] += x[i]`: it stays a NaN.
    static constexpr unsigned char marker_byte = 0x5a;

    static T marker() {
        T value;
        std::memset(static_cast<void*>(&value), marker_byte, sizeof(T));
        return value;
    }

    void require_marker(const std::vector<T>& whole, std::size_t place) const {
        const auto* bytes = reinterpret_cast<const unsigned char*>(&whole[place]);
        if (std::all_of(bytes, bytes + sizeof(T), [](unsigned char byte) { return byte == marker_byte; })) {
            return;
        }
        const auto index = static_cast<long long>(place) - static_cast<long long>(width_);
        require(false,
                "out of bounds: your code wrote to " + name_ + "[" + std::to_string(index) + "], but " +
                    name_ + " has only " + std::to_string(whole.size() - 2 * width_) +
                    " elements, numbered from 0.",
                {"out of bounds"});
    }

    std::string name_;
    std::size_t width_;
};

// An array in ordinary host memory.
template <typename T>
class HostArray {
public:
    HostArray(const std::string& name, const std::vector<T>& values)
        : margins_(name, Margins<T>::usual_width), whole_(margins_.surround(values)) {}

    [[nodiscard]] T* data() { return whole_.data() + margins_.width(); }

    // What the array holds now. Fails the check if something was written beyond either end.
    [[nodiscard]] std::vector<T> values() const { return margins_.strip(whole_); }

private:
    Margins<T> margins_;
    std::vector<T> whole_;
};

}  // namespace check
