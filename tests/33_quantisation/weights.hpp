// The two formats of weights that <check/matvec.hpp> tests.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include <check/matvec.hpp>

#include "quantise.hpp"

constexpr int stages = 4;

template <typename Matrix, Quantised<Matrix> (*quantise)(int, int, const bf16*)>
class QuantisedWeights {
public:
    static constexpr const char* format = std::is_same_v<Matrix, Int8Matrix> ? "int8" : "int4";
    static constexpr const char* clue =
        std::is_same_v<Matrix, Int8Matrix>
            ? "Does a code keep its sign, and meet its own element of x? Does each column count once?"
            : "Is code - 8 a signed number? Does a code meet its own element of x, and its own piece's "
              "scale?";

    QuantisedWeights(const std::string& name, check::MatvecShape shape, const std::vector<bf16>& values)
        : name_(name),
          w_(quantise(shape.rows, shape.cols, values.data())),
          codes_(name + ".codes", w_.codes),
          scales_(name + ".scales", w_.scales) {}

    [[nodiscard]] Matrix matrix() { return {w_.rows, w_.cols, w_.pieces, codes_.data(), scales_.data()}; }
    [[nodiscard]] std::vector<float> floats() const { return dequantise(w_); }

    void require_unchanged(const std::string& situation) const {
        check::require_unchanged(situation, name_ + ".codes", codes_.values(), w_.codes);
        check::require_unchanged(situation, name_ + ".scales", scales_.values(), w_.scales);
    }

private:
    std::string name_;
    Quantised<Matrix> w_;
    check::DeviceArray<typename Matrix::Code> codes_;
    check::DeviceArray<typename Matrix::Scale> scales_;
};

using Int8Weights = QuantisedWeights<Int8Matrix, quantise_int8>;
using Int4Weights = QuantisedWeights<Int4Matrix, quantise_int4>;
