#include <iostream>

#include <bench/bench.hpp>

#include "attention.hpp"
#include "cases.hpp"

#ifndef BENCH_ESTIMATE
#include "scores_in_memory.cuh"
#endif

void bench::run(Suite& suite) {
    AttentionCases& cases = AttentionCases::shared();
#ifdef BENCH_ESTIMATE
    std::cerr << "note: the step 'scores in memory' is left out: it uses cuBLAS and CUB\n";
#else
    cases.measure(suite, "scores in memory", scores_in_memory::Attention());
#endif
    cases.measure(suite, "", attention);
}
