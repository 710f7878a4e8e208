// The problem c = a x b on random row-major matrices, as a case to measure. Link the benchmark with cuBLAS.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>
#include <kit/compare.hpp>
#include <kit/halves.hpp>
#include <kit/product.hpp>
#include <kit/random.hpp>

#ifndef BENCH_ESTIMATE
#include <kit/cublas.hpp>
#endif

namespace bench {

// a is m x k, b is k x n and c is m x n. T is float or __half, and the sums are fp32 with either.
//
// cuBLAS solves the problem once, and a sample of its result is held to a double-precision reference. From
// then on that result vouches for every element of ours.
template <typename T>
class Product {
    static constexpr bool is_half = std::is_same_v<T, __half>;
    static_assert(is_half || std::is_same_v<T, float>);

public:
    Product(int m, int n, int k) : m_(m), n_(n), k_(k) {
        if (m < 1 || n < 1 || k < 1) {
            throw std::invalid_argument("bench::Product: m, n and k must be at least 1");
        }
        c_ = kit::DeviceBuffer<T>(elements(m, n));
#ifdef BENCH_ESTIMATE
        a_ = repeating(stored(kit::random_floats(pattern_length, 1)), elements(m, k));
        b_ = repeating(stored(kit::random_floats(pattern_length, 2)), elements(k, n));
#else
        // Sums stay in fp32 even where cuBLAS splits them between blocks. TF32 is off unless asked for.
        CUBLAS_CHECK(cublasSetMathMode(handle_.get(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
        const std::vector<float> a = fill(a_, elements(m, k), 1);
        const std::vector<float> b = fill(b_, elements(k, n), 2);

        poison(c_);
        run_cublas();
        expected_ = result();
        const kit::ProductSample sample(m, n, k, a.data(), b.data());
        if (kit::first_mismatch(sample.rows_of(expected_), sample.expected(), tolerance())) {
            throw std::runtime_error("cuBLAS's own product is off. Is NVIDIA_TF32_OVERRIDE set?");
        }
        poison(c_);
#endif
    }

    [[nodiscard]] const T* a() const { return a_.data(); }
    [[nodiscard]] const T* b() const { return b_.data(); }
    [[nodiscard]] T* c() { return c_.data(); }

    [[nodiscard]] double flops() const { return 2.0 * m_ * n_ * k_; }
    [[nodiscard]] std::size_t bytes() const { return a_.bytes() + b_.bytes() + c_.bytes(); }

    // Writes c() too. It must not outlive the problem.
    [[nodiscard]] Peer cublas_peer() {
        return {"cublas", [this] { run_cublas(); }};
    }

    // Throws std::runtime_error unless every element of c() is right.
    void require_solved() const {
        if (const auto wrong = kit::first_mismatch(result(), expected_, tolerance())) {
            std::ostringstream message;
            message << "wrong result: row " << wrong->index / n_ << ", column " << wrong->index % n_ << " is "
                    << wrong->actual << ", and should be " << wrong->expected;
            throw std::runtime_error(message.str());
        }
    }

    // Checks matmul(m, n, k, a, b, c), and times it beside cuBLAS.
    template <typename Matmul>
    void measure(Suite& suite, const std::string& name, Matmul matmul) {
        poison(c_);
        Case subject{name,
                     [&] { matmul(m_, n_, k_, a(), b(), c()); },
                     [&] { require_solved(); },
                     {cublas_peer()},
                     bytes(),
                     flops()};
        subject.precision = is_half ? "fp16" : "fp32";
        suite.measure(subject);
    }

private:
    static std::size_t elements(int rows, int columns) { return static_cast<std::size_t>(rows) * columns; }

    static std::vector<T> stored(const std::vector<float>& values) {
        if constexpr (is_half) {
            return kit::to_halves(values);
        } else {
            return values;
        }
    }

    // Gives `matrix` random values, and returns them as the device holds them.
    static std::vector<float> fill(kit::DeviceBuffer<T>& matrix, std::size_t count, std::uint64_t seed) {
        std::vector<float> values = kit::random_floats(count, seed);
        if constexpr (is_half) {
            const std::vector<__half> halves = kit::to_halves(values);
            matrix = kit::DeviceBuffer<T>(halves);
            values = kit::to_floats(halves);
        } else {
            matrix = kit::DeviceBuffer<T>(values);
        }
        return values;
    }

    [[nodiscard]] std::vector<float> result() const {
        if constexpr (is_half) {
            return kit::to_floats(c_.to_host());
        } else {
            return c_.to_host();
        }
    }

    // Two sums that are nearly the same can round to neighbouring halves, up to one part in 1024 apart.
    [[nodiscard]] kit::Tolerance tolerance() const {
        return {kit::fp32_product_tolerance(k_).absolute, is_half ? 0x1p-9 : 0};
    }

    // cuBLAS is column-major, so it sees each matrix transposed, and b goes first.
    void run_cublas() {
#ifndef BENCH_ESTIMATE
        const cudaDataType type = is_half ? CUDA_R_16F : CUDA_R_32F;
        const float one = 1;
        const float zero = 0;
        CUBLAS_CHECK(cublasGemmEx(handle_.get(), CUBLAS_OP_N, CUBLAS_OP_N, n_, m_, k_, &one, b(), type, n_,
                                  a(), type, k_, &zero, c(), type, n_, CUBLAS_COMPUTE_32F,
                                  CUBLAS_GEMM_DEFAULT));
#endif
    }

    int m_;
    int n_;
    int k_;
#ifndef BENCH_ESTIMATE
    kit::CublasHandle handle_;
#endif
    kit::DeviceBuffer<T> a_;
    kit::DeviceBuffer<T> b_;
    kit::DeviceBuffer<T> c_;
    std::vector<float> expected_;
};

// Shows whether a kernel that was tuned at 4096 holds up below it, above it, and where m, n and k differ.
template <typename T, typename Matmul>
void measure_other_shapes(Suite& suite, const std::string& step, Matmul matmul) {
    Product<T>(2048, 2048, 2048).measure(suite, "2048, " + step, matmul);
    if (has_room_for("8192, " + step, 3 * sizeof(T) * 8192 * 8192)) {
        Product<T>(8192, 8192, 8192).measure(suite, "8192, " + step, matmul);
    }
    Product<T>(3072, 5120, 2048).measure(suite, "3072x5120x2048, " + step, matmul);
}

}  // namespace bench
