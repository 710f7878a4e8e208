#include <iostream>

#include <bench/bench.hpp>

#include "bench/decoding.cuh"
#include "captured.hpp"

static void measure_steps(bench::Suite& suite, Decoding& decoding) {
    const Plan plan(decoding.weights(), decoding.state());
    const auto measure = [&](const char* label, FurtherStep step) {
        const StepGraph graph = captured(step, plan, Sampling{}, decoding.stream());
        decoding.measure(suite, label, [&] { run_steps(graph.get(), timed_tokens, decoding.stream()); });
    };
    measure(", fused", launch_fused);
    if (has_dependent_launches()) {
        measure(", dependent launches", launch_dependent);
    }
    measure(", one kernel", launch_persistent);
    measure(", one kernel with flags", launch_with_flags);
}

void bench::run_further(Suite& suite) {
    if (!has_dependent_launches()) {
        std::cerr << "note: dependent launches are left out: they need sm_90 or later, and a build for it\n";
    }
    for (const Shape& shape : timed_shapes()) {
        if (const auto decoding = Decoding::make(shape, Precision::bfloat16, "")) {
            measure_steps(suite, *decoding);
        }
    }
}
