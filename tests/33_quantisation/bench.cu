#include <cstddef>
#include <string>

#include <bench/bench.hpp>
#include <bench/matvec.hpp>
#include <kit/ceil_div.hpp>

#include "problem.hpp"

constexpr int warps = 4;

static __device__ float weight_at(Int8Matrix w, std::size_t row, unsigned col) {
    return w.codes[row * w.pieces * 16 + col] * w.scales[row];
}

static __device__ float weight_at(Int4Matrix w, std::size_t row, unsigned col) {
    const int byte = w.codes[row * w.pieces * 16 + col / 2];
    const int code = (col % 2 == 0 ? byte : byte >> 4) & 15;
    return (code - 8) * __bfloat162float(w.scales[row * w.pieces + col / 32]);
}

// The starter's kernel, for an even number of rows.
template <typename Matrix>
static __global__ void code_by_code(Matrix w, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int row = 2 * (blockIdx.x * warps + threadIdx.y);
    if (row >= w.rows) {
        return;
    }
    float2 sums{0, 0};
    for (int col = threadIdx.x; col < w.cols; col += 32) {
        sums.x += weight_at(w, row, col) * __bfloat162float(x[col]);
        sums.y += weight_at(w, row + 1, col) * __bfloat162float(x[col]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sums.x += __shfl_down_sync(0xffffffff, sums.x, distance);
        sums.y += __shfl_down_sync(0xffffffff, sums.y, distance);
    }
    if (threadIdx.x == 0) {
        y[row] = __float2bfloat16(sums.x);
        y[row + 1] = __float2bfloat16(sums.y);
    }
}

template <typename Matrix>
static void measure_format(bench::Suite& suite, bench::Matvec& problem, const std::string& format,
                           const QuantisedProblem<Matrix>& quantised) {
    const bench::Matvec::Weights weights = quantised.weights();
    const Matrix w = quantised.matrix();
    const bf16* x = problem.x();
    bf16* y = problem.y();
    problem.measure(suite, format + ", code by code", weights,
                    [&] { code_by_code<<<kit::ceil_div(w.rows, 2 * warps), dim3(32, warps)>>>(w, x, y); });
    problem.measure(suite, format, weights, [&] { matvec(w, x, y); });
    const int half = w.rows / 2;
    problem.measure_swiglu(suite, format + ", SwiGLU", weights,
                           [&] { swiglu(quantised.rows(0, half), quantised.rows(half, half), x, y); });
}

void bench::run(Suite& suite) {
    Matvec problem = large_problem();
    measure_format(suite, problem, "int8", QuantisedProblem<Int8Matrix>(problem, quantise_int8));
    measure_format(suite, problem, "int4", QuantisedProblem<Int4Matrix>(problem, quantise_int4));
}
