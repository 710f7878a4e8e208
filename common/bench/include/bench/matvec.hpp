// The problem y = w x on random bf16 weights, as a case to measure. Link the benchmark with cuBLAS.
#pragma once

#include <cuda_bf16.h>

#include <cstddef>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>
#include <kit/matvec.hpp>

#ifndef BENCH_ESTIMATE
#include <kit/cublas.hpp>
#endif

namespace bench {

// The rows of w repeat a pattern, and so do the elements of y.
class Matvec {
public:
    static constexpr int pattern_rows = 251;  // a prime

    Matvec(int rows, int cols)
        : rows_(rows),
          cols_(cols),
          pattern_(kit::random_weights(pattern_rows, cols, 1)),
          x_values_(kit::to_bfloats(kit::random_floats(cols, 2))),
          w_(repeating(pattern_, static_cast<std::size_t>(rows) * cols)),
          x_(x_values_),
          y_(rows) {
#ifndef BENCH_ESTIMATE
        // Sums stay in fp32 even where cuBLAS splits them between blocks.
        CUBLAS_CHECK(cublasSetMathMode(handle_.get(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
        poison(y_);
        run_cublas();  // a peer that did less work would be no peer
        require_repeating(y_.data(), rows_, times_x(kit::to_floats(pattern_)), kit::bf16_sum_tolerance);
#endif
    }

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int cols() const { return cols_; }
    [[nodiscard]] const std::vector<__nv_bfloat16>& pattern() const { return pattern_; }
    [[nodiscard]] const __nv_bfloat16* w() const { return w_.data(); }
    [[nodiscard]] const __nv_bfloat16* x() const { return x_.data(); }
    [[nodiscard]] __nv_bfloat16* y() { return y_.data(); }

    // What a case reads for the weights, and the values of the pattern in that form.
    struct Weights {
        std::size_t bytes;
        std::vector<float> pattern;
    };

    [[nodiscard]] Weights bf16_weights() const { return {w_.bytes(), kit::to_floats(pattern_)}; }

    // Checks `work`, which sets y to w x, and times it beside cuBLAS on the bf16 weights.
    void measure(Suite& suite, const std::string& step, const Weights& weights, const Work& work) {
        measure(suite, step, weights.bytes, rows_, times_x(weights.pattern), work);
    }

    // The same for a SwiGLU whose gate is the first half of the rows, and whose `up` is the second. cuBLAS
    // makes the two products, and leaves out what follows them.
    void measure_swiglu(Suite& suite, const std::string& step, const Weights& weights, const Work& work) {
        const std::vector<double> gate = times_x(weights.pattern);
        std::vector<double> up(pattern_rows);
        for (int row = 0; row < pattern_rows; ++row) {
            up[row] = gate[(rows_ / 2 + row) % pattern_rows];
        }
        measure(suite, step, weights.bytes, rows_ / 2, kit::reference_swiglu(gate, up), work);
    }

private:
    [[nodiscard]] std::vector<double> times_x(const std::vector<float>& pattern) const {
        return kit::reference_matvec(pattern_rows, pattern, x_values_);
    }

    void measure(Suite& suite, const std::string& step, std::size_t weight_bytes, std::size_t outputs,
                 const std::vector<double>& expected, const Work& work) {
        poison(y_);
        suite.measure({shape_label(rows_, cols_) + (step.empty() ? "" : ", " + step),
                       work,
                       [&] { require_repeating(y_.data(), outputs, expected, kit::bf16_sum_tolerance); },
                       {{"cublas", [this] { run_cublas(); }}},
                       weight_bytes + x_.bytes() + outputs * sizeof(__nv_bfloat16)});
    }

    // cuBLAS is column-major, so it sees w transposed.
    void run_cublas() {
#ifndef BENCH_ESTIMATE
        const float one = 1;
        const float zero = 0;
        CUBLAS_CHECK(cublasGemmEx(handle_.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows_, 1, cols_, &one, w(),
                                  CUDA_R_16BF, cols_, x(), CUDA_R_16BF, cols_, &zero, y(), CUDA_R_16BF, rows_,
                                  CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
#endif
    }

    int rows_;
    int cols_;
    std::vector<__nv_bfloat16> pattern_;
    std::vector<__nv_bfloat16> x_values_;
#ifndef BENCH_ESTIMATE
    kit::CublasHandle handle_;
#endif
    kit::DeviceBuffer<__nv_bfloat16> w_;
    kit::DeviceBuffer<__nv_bfloat16> x_;
    kit::DeviceBuffer<__nv_bfloat16> y_;
};

}  // namespace bench
