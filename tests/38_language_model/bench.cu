#include <string>
#include <utility>

#include <bench/bench.hpp>

#include "bench/decoding.cuh"
#include "step.hpp"

static void measure_launches(bench::Suite& suite, Decoding& decoding) {
    decoding.measure(suite, ", launches in a stream", [&] {
        for (int token = 0; token < timed_tokens; ++token) {
            launch_step(decoding.weights(), decoding.state(), Sampling{}, decoding.stream());
        }
    });
}

static void measure_graph(bench::Suite& suite, Decoding& decoding) {
    const StepGraph graph(capture_step(decoding.weights(), decoding.state(), Sampling{}, decoding.stream()),
                          cudaGraphExecDestroy);
    decoding.measure(suite, "", [&] { run_steps(graph.get(), timed_tokens, decoding.stream()); });
}

void bench::run(Suite& suite) {
    for (const Shape& shape : timed_shapes()) {
        if (const auto decoding = Decoding::make(shape, Precision::bfloat16, "")) {
            measure_launches(suite, *decoding);
            measure_graph(suite, *decoding);
        }
        // The peer torch keeps its weights in bf16.
        for (const auto& [precision, label] :
             {std::pair{Precision::int8, ", int8"}, {Precision::int4, ", int4"}}) {
            if (const auto decoding = Decoding::make(shape, precision, label)) {
                measure_graph(suite, *decoding);
            }
        }
    }
}
