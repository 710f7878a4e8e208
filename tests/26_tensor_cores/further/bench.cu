#include <string>

#include <bench/bench.hpp>
#include <bench/product.hpp>
#include <bench/sizes.hpp>

#include "graph_cases.hpp"
#include "sm_90a/steps.hpp"
#include "without_bias.hpp"

// Making a large problem takes the host seconds, so both steps are timed on the same one.
static void measure_shape(bench::Suite& suite, const std::string& shape, int m, int n, int k) {
    bench::Product<__half> product(m, n, k);
    product.measure(suite, shape + ", persistent grid", without_bias(matmul_persistent));
    product.measure(suite, shape + ", head start", without_bias(matmul_head_start));
}

void bench::run_further(Suite& suite) {
    Product<__half> product(4096, 4096, 4096);
    product.measure(suite, "4096, wgmma", without_bias(matmul_warpgroups));
    product.measure(suite, "4096, TMA", without_bias(matmul_tma));
    product.measure(suite, "4096, specialised warps", without_bias(matmul_specialised));
    product.measure(suite, "4096, persistent grid", without_bias(matmul_persistent));
    product.measure(suite, "4096, multicast", without_bias(matmul_multicast));
    product.measure(suite, "4096, held sums", without_bias(matmul_held_sums));
    product.measure(suite, "4096, winding order", without_bias(matmul_winding));
    product.measure(suite, "4096, staggered groups", without_bias(matmul_staggered));
    product.measure(suite, "4096, head start", without_bias(matmul_head_start));
    measure_shape(suite, "2048", 2048, 2048, 2048);
    if (has_room_for("8192, persistent grid and head start", 3 * sizeof(__half) * 8192 * 8192)) {
        measure_shape(suite, "8192", 8192, 8192, 8192);
    }
    measure_shape(suite, "3072x5120x2048", 3072, 5120, 2048);
    GraphCases().measure(suite, matmul_bias_small, ", small tiles");
}
