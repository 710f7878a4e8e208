#include <cstddef>

#include <bench/bench.hpp>
#include <bench/matvec.hpp>
#include <bench/sizes.hpp>
#include <kit/ceil_div.hpp>

#include "matvec.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

constexpr int threads = 128;

static __global__ void a_thread_a_row(Bf16Matrix w, const bf16* __restrict__ x, bf16* __restrict__ y) {
    const int row = blockIdx.x * threads + threadIdx.x;
    if (row < w.rows) {
        const bf16* weights = w.values + static_cast<std::size_t>(row) * w.cols;
        float sum = 0;
        for (int col = 0; col < w.cols; ++col) {
            sum += __bfloat162float(weights[col]) * __bfloat162float(x[col]);
        }
        y[row] = __float2bfloat16(sum);
    }
}

void bench::run(Suite& suite) {
    const int cols = 8192;
    const int rows = fitting_count(28672, cols * sizeof(bf16));
    Matvec problem(rows, cols);
    const Matvec::Weights weights = problem.bf16_weights();
    const Bf16Matrix w{rows, cols, problem.w()};
    const bf16* x = problem.x();
    bf16* y = problem.y();

    problem.measure(suite, "a thread a row", weights,
                    [&] { a_thread_a_row<<<kit::ceil_div(rows, threads), threads>>>(w, x, y); });
#ifdef HAVE_RUNGS
    problem.measure(suite, "a warp a row", weights, [&] { rungs::launch_narrow(w, x, y); });
#endif
    problem.measure(suite, "", weights, [&] { matvec(w, x, y); });

    const Bf16Matrix gate{rows / 2, cols, w.values};
    const Bf16Matrix up{rows / 2, cols, w.values + static_cast<std::size_t>(rows / 2) * cols};
    problem.measure_swiglu(suite, "SwiGLU", weights, [&] { swiglu(gate, up, x, y); });

    // The last matrix of a layer in lesson 38's model, which is far too small to fill the card.
    Matvec small(576, 1536);
    small.measure(suite, "", small.bf16_weights(),
                  [&] { matvec({small.rows(), small.cols(), small.w()}, small.x(), small.y()); });
}
