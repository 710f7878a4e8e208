#include "quantise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>

#include <kit/ceil_div.hpp>

namespace {

constexpr int piece_bytes = 16;

template <typename Matrix>
Quantised<Matrix> with_room_for_codes(int rows, int cols) {
    if (rows < 0 || cols < 0) {
        throw std::invalid_argument("cannot quantise " + std::to_string(rows) + " rows of " +
                                    std::to_string(cols) + " weights");
    }
    Quantised<Matrix> w{rows, cols, kit::ceil_div(cols, Matrix::piece_cols), {}, {}};
    w.codes.resize(static_cast<std::size_t>(rows) * w.pieces * piece_bytes);
    return w;
}

// The weights of one piece, as floats. `left` is how many the row still has; zeros follow them.
template <int count>
std::array<float, count> read_piece(const bf16* weights, int left) {
    std::array<std::uint16_t, count> halves{};
    std::memcpy(halves.data(), weights, std::min(left, count) * sizeof(bf16));
    std::array<std::uint32_t, count> words;
    for (int i = 0; i < count; ++i) {
        words[i] = std::uint32_t{halves[i]} << 16;
    }
    std::array<float, count> piece;
    std::memcpy(piece.data(), words.data(), sizeof(piece));
    return piece;
}

// The weight that is farthest from 0, with its sign.
float extreme_of(const bf16* weights, int count) {
    // Without its sign, a larger bf16 has larger bits, and a NaN has the largest. The sign moves to the end.
    unsigned largest = 0;
    for (int i = 0; i < count; ++i) {
        const unsigned bits = __nv_bfloat16_raw(weights[i]).x;
        largest = std::max(largest, (bits << 1 | bits >> 15) & 0xffffU);
    }
    const float extreme =
        __bfloat162float(__nv_bfloat16_raw{static_cast<std::uint16_t>(largest >> 1 | largest << 15)});
    if (!std::isfinite(extreme)) {
        throw std::invalid_argument("cannot quantise a weight that is infinite or NaN");
    }
    return extreme;
}

// The whole number from `lowest` to `highest` that is nearest to weight / scale.
int nearest(float weight, float scale, int lowest, int highest) {
    const int above_lowest = static_cast<int>(weight / scale + (0.5F - lowest));
    return std::clamp(above_lowest + lowest, lowest, highest);
}

}  // namespace

Quantised<Int8Matrix> quantise_int8(int rows, int cols, const bf16* weights) {
    constexpr int count = Int8Matrix::piece_cols;
    auto w = with_room_for_codes<Int8Matrix>(rows, cols);
    w.scales.reserve(rows);
    std::int8_t* codes = w.codes.data();
    for (int row = 0; row < rows; ++row, weights += cols) {
        const float scale = std::abs(extreme_of(weights, cols)) / 127;
        w.scales.push_back(scale);
        const float divisor = scale == 0 ? 1 : scale;
        for (int piece = 0; piece < w.pieces; ++piece, codes += piece_bytes) {
            const auto values = read_piece<count>(weights + piece * count, cols - piece * count);
            for (int i = 0; i < count; ++i) {
                codes[i] = static_cast<std::int8_t>(nearest(values[i], divisor, -127, 127));
            }
        }
    }
    return w;
}

Quantised<Int4Matrix> quantise_int4(int rows, int cols, const bf16* weights) {
    constexpr int count = Int4Matrix::piece_cols;
    auto w = with_room_for_codes<Int4Matrix>(rows, cols);
    w.scales.reserve(static_cast<std::size_t>(rows) * w.pieces);
    std::uint8_t* codes = w.codes.data();
    for (int row = 0; row < rows; ++row, weights += cols) {
        for (int piece = 0; piece < w.pieces; ++piece, codes += piece_bytes) {
            const bf16* group = weights + piece * count;
            const int left = cols - piece * count;
            // The steps go from -8 to 7. The scale takes the sign that puts the extreme weight on the long
            // side.
            w.scales.push_back(__float2bfloat16(extreme_of(group, std::min(left, count)) / -8));
            const float scale = __bfloat162float(w.scales.back());
            const float divisor = scale == 0 ? 1 : scale;
            const auto values = read_piece<count>(group, left);
            for (int i = 0; i < piece_bytes; ++i) {
                const int even = nearest(values[2 * i], divisor, -8, 7) + 8;
                const int odd = nearest(values[2 * i + 1], divisor, -8, 7) + 8;
                codes[i] = static_cast<std::uint8_t>(even | odd << 4);
            }
        }
    }
    return w;
}

std::vector<float> dequantise(const Quantised<Int8Matrix>& w) {
    std::vector<float> weights(static_cast<std::size_t>(w.rows) * w.cols);
    for (std::size_t row = 0; row < static_cast<std::size_t>(w.rows); ++row) {
        for (int col = 0; col < w.cols; ++col) {
            weights[row * w.cols + col] = w.codes[row * w.pieces * piece_bytes + col] * w.scales[row];
        }
    }
    return weights;
}

std::vector<float> dequantise(const Quantised<Int4Matrix>& w) {
    std::vector<float> weights(static_cast<std::size_t>(w.rows) * w.cols);
    for (std::size_t row = 0; row < static_cast<std::size_t>(w.rows); ++row) {
        for (int col = 0; col < w.cols; ++col) {
            const int byte = w.codes[row * w.pieces * piece_bytes + col / 2];
            const int code = col % 2 == 0 ? byte % 16 : byte / 16;
            const bf16 scale = w.scales[row * w.pieces + col / Int4Matrix::piece_cols];
            weights[row * w.cols + col] = (code - 8) * __bfloat162float(scale);
        }
    }
    return weights;
}
