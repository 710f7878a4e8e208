// Captures a trial's step with the student's function.
#pragma once

#include <optional>

#include <check/check.hpp>

#include "stepping.hpp"

inline StepGraph require_captured(const Trial& trial, std::optional<Sampling> sampling) {
    const int position = trial.sequence.position();
    cudaGraphExec_t step =
        capture_step(trial.model.weights(), trial.sequence.state(), sampling, trial.stream.get());
    check::require(step != nullptr, "capture_step() returned no graph. Which calls of lesson 13 make one?");
    StepGraph graph(step, cudaGraphExecDestroy);
    check::require_no_cuda_error("in capture_step()");
    check::require(
        trial.sequence.position() == position,
        "capture_step() ran a step, which moved the position on. A warm-up would swallow a token.");
    return graph;
}
