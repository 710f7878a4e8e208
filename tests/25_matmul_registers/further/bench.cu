#include <iostream>
#include <string>

#include <bench/bench.hpp>
#include <bench/product.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>
#include <kit/capability.hpp>

#include "sm_90a/steps.hpp"
#include "steps.hpp"

namespace {

enum class Steps { all, last };

// Measures the steps for any card, and then those for Hopper, on one problem.
void measure(bench::Suite& suite, const std::string& size, int m, int n, int k, Steps steps) {
    bench::Product<float> product(m, n, k);
    if (steps == Steps::all) {
        product.measure(suite, size + ", warp tiles", matmul_warp_tiles);
        product.measure(suite, size + ", asynchronous copies", matmul_async_copies);
    }
    product.measure(suite, size + ", double buffers", matmul_double_buffer);
#ifndef BENCH_ESTIMATE
    if (kit::compute_capability() != 90) {
        return;
    }
    // The scratch memory is made outside the timing. The transposition into it is timed with the product.
    kit::DeviceBuffer<float> scratch(scratch_floats(m, k));
    const auto with_scratch = [&](auto step) {
        return [&scratch, step](auto... arguments) { step(arguments..., scratch.data()); };
    };
    if (steps == Steps::all) {
        product.measure(suite, size + ", TMA", with_scratch(matmul_tma));
        product.measure(suite, size + ", tall patches", with_scratch(matmul_tall_patches));
    }
    product.measure(suite, size + ", last wave cut", with_scratch(matmul_last_wave));
#endif
}

}  // namespace

void bench::run_further(Suite& suite) {
#ifdef BENCH_ESTIMATE
    std::cerr << "note: the steps for Hopper are left out: the simulator does not run them\n";
#else
    if (kit::compute_capability() != 90) {
        std::cerr << "note: going on without the steps for Hopper, which run on sm_90 alone\n";
    }
#endif
    measure(suite, "4096", 4096, 4096, 4096, Steps::all);

    // Whether kernels that were tuned at 4096 hold up below it, above it, and where m, n and k differ.
    measure(suite, "2048", 2048, 2048, 2048, Steps::last);
    if (has_room_for("8192", 4 * sizeof(float) * 8192 * 8192)) {  // a, b, c and the scratch memory
        measure(suite, "8192", 8192, 8192, 8192, Steps::last);
    }
    measure(suite, "3072x5120x2048", 3072, 5120, 2048, Steps::last);
}
