#include <iostream>

#include <bench/bench.hpp>
#include <kit/capability.hpp>

#include "cases.hpp"
#include "sm_90a/steps.hpp"
#include "steps.hpp"

void bench::run_further(Suite& suite) {
    AttentionCases& cases = AttentionCases::shared();
    cases.measure(suite, "two strips", attention_two_strips);
    cases.measure(suite, "lazy rescaling", attention_lazy);
#ifdef BENCH_ESTIMATE
    std::cerr << "note: the steps for Hopper are left out: the simulator does not run them\n";
#else
    if (kit::compute_capability() != 90) {
        std::cerr << "note: going on without the steps for Hopper, which run on sm_90 alone\n";
        return;
    }
    cases.measure(suite, "wgmma and TMA", attention_specialised);
    cases.measure(suite, "overlapped softmax", attention_overlapped);
    cases.measure(suite, "persistent grid", attention_persistent);
    cases.measure(suite, "persistent and lazy", attention_persistent_lazy);
    cases.measure(suite, "queries in registers", attention_held_queries);
#endif
}
