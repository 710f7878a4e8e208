#include <bench/bench.hpp>
#include <bench/product.hpp>

#include "matmul.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

void bench::run(Suite& suite) {
    Product<__half> product(4096, 4096, 4096);
#ifdef HAVE_RUNGS
    product.measure(suite, "4096, loads by hand", rungs::after_stage<1>);
    product.measure(suite, "4096, ldmatrix", rungs::after_stage<2>);
    product.measure(suite, "4096, swizzle", rungs::after_stage<3>);
    product.measure(suite, "4096, pipeline", rungs::after_stage<4>);
#endif
    product.measure(suite, "4096", matmul);
}
