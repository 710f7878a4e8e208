#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <optional>

#include "sampling.hpp"
#include "state.hpp"
#include "weights.hpp"

// Puts one step into `stream`, and does not wait. With p = *state.position at the time when it runs, it
//
//   1. takes tokens[p] through every layer, which leaves its key and value in each layer's cache;
//   2. if there is a `sampling`: makes the logits, and draws tokens[p + 1] from them, as draw number p;
//   3. adds 1 to *state.position.
//
// With no `sampling`, tokens[p + 1] is part of the prompt, and is left as it is.
void launch_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                 cudaStream_t stream);

// That step as a graph, ready to launch. None of it has run. The caller destroys the graph.
cudaGraphExec_t capture_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                             cudaStream_t stream);

// Puts `count` steps into `stream`, one after another, and does not wait. count may be 0.
void run_steps(cudaGraphExec_t step, int count, cudaStream_t stream);

// A captured step that destroys itself.
using StepGraph = std::unique_ptr<CUgraphExec_st, decltype(&cudaGraphExecDestroy)>;
