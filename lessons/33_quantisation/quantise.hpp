// Turns bf16 weights into codes and scales. This happens once, on the host.
#pragma once

#include <cstddef>
#include <vector>

#include <kit/buffer.hpp>

#include "quantised.hpp"

// The arrays of an Int8Matrix or an Int4Matrix, on the host.
template <typename Matrix>
struct Quantised {
    int rows;
    int cols;
    int pieces;
    std::vector<typename Matrix::Code> codes;
    std::vector<typename Matrix::Scale> scales;
};

// `weights` is on the host, row after row. Both throw std::invalid_argument if a size is negative, or a
// weight is infinite or NaN.
Quantised<Int8Matrix> quantise_int8(int rows, int cols, const bf16* weights);
Quantised<Int4Matrix> quantise_int4(int rows, int cols, const bf16* weights);

// The rows * cols weights that the codes stand for.
std::vector<float> dequantise(const Quantised<Int8Matrix>& w);
std::vector<float> dequantise(const Quantised<Int4Matrix>& w);

// Owns a copy in device memory.
template <typename Matrix>
class QuantisedOnDevice {
public:
    explicit QuantisedOnDevice(const Quantised<Matrix>& w)
        : codes_(w.codes),
          scales_(w.scales),
          matrix_{w.rows, w.cols, w.pieces, codes_.data(), scales_.data()} {}

    [[nodiscard]] Matrix matrix() const { return matrix_; }
    [[nodiscard]] std::size_t bytes() const { return codes_.bytes() + scales_.bytes(); }

private:
    kit::DeviceBuffer<typename Matrix::Code> codes_;
    kit::DeviceBuffer<typename Matrix::Scale> scales_;
    Matrix matrix_;
};
