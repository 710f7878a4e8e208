#include <mma.h>

#include <iostream>

#include <bench/bench.hpp>
#include <bench/product.hpp>

#include "graph_cases.hpp"
#include "launch.cuh"
#include "without_bias.hpp"

// The slower rung is the starter itself. Its headers are all included above, so they stay outside the
// namespace.
namespace starter {
#include "starter/matmul_bias.cu.shipped"
}  // namespace starter

void bench::run(Suite& suite) {
    Product<__half> product(4096, 4096, 4096);
    product.measure(suite, "4096, ordinary cores", without_bias(starter::matmul_bias));
    product.measure(suite, "4096", without_bias(matmul_bias));
#ifdef BENCH_ESTIMATE
    std::cerr << "note: the cases in a graph are left out: the model knows no graphs\n";
#else
    GraphCases().measure(suite, matmul_bias);
#endif
}
