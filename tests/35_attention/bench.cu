#include <bench/bench.hpp>

#include "attention.hpp"
#include "cases.hpp"
#include "scores_in_memory.cuh"

void bench::run(Suite& suite) {
    AttentionCases& cases = AttentionCases::shared();
    cases.measure(suite, "scores in memory", scores_in_memory::Attention());
    cases.measure(suite, "", attention);
}
