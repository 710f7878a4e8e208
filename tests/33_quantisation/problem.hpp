// The benchmark's matrix, quantised.
#pragma once

#include <cstddef>
#include <vector>

#include <bench/data.hpp>
#include <bench/matvec.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>

#include "quantise.hpp"

// Room for the matrix in bf16, in int8 and in int4.
inline bench::Matvec large_problem() {
    const int cols = 8192;
    return {bench::fitting_count(28672, std::size_t{4} * cols), cols};
}

// The problem's rows repeat a pattern, so only that is quantised.
template <typename Matrix>
class QuantisedProblem {
public:
    QuantisedProblem(const bench::Matvec& problem, Quantised<Matrix> (*quantise)(int, int, const bf16*))
        : rows_(problem.rows()),
          pattern_(quantise(bench::Matvec::pattern_rows, problem.cols(), problem.pattern().data())),
          codes_(bench::repeating(pattern_.codes, rows_ * in_a_row(pattern_.codes))),
          scales_(bench::repeating(pattern_.scales, rows_ * in_a_row(pattern_.scales))) {}

    // `count` rows, from `first` on.
    [[nodiscard]] Matrix rows(int first, int count) const {
        return {count, pattern_.cols, pattern_.pieces, codes_.data() + first * in_a_row(pattern_.codes),
                scales_.data() + first * in_a_row(pattern_.scales)};
    }

    [[nodiscard]] Matrix matrix() const { return rows(0, rows_); }

    [[nodiscard]] bench::Matvec::Weights weights() const {
        return {codes_.bytes() + scales_.bytes(), dequantise(pattern_)};
    }

private:
    template <typename T>
    static std::size_t in_a_row(const std::vector<T>& pattern) {
        return pattern.size() / bench::Matvec::pattern_rows;
    }

    int rows_;
    Quantised<Matrix> pattern_;
    kit::DeviceBuffer<typename Matrix::Code> codes_;
    kit::DeviceBuffer<typename Matrix::Scale> scales_;
};
