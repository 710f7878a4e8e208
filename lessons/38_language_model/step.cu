// Lesson 38: a whole decode step. README.md, beside this file, explains the task.
// Check your work with: ./steps check 38

#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "rmsnorm.hpp"
#include "step.hpp"

// The last kernel of a step. `drawn` is null if the next token is part of the prompt.
static __global__ void advance(int* tokens, int* position, const int* drawn) {
    // TODO: Stage 1. Put the drawn token, if there is one, into the text, and move the position on.
}

static void launch_layer(const Weights& weights, int number, const State& state, cudaStream_t stream) {
    const llm::Config& config = weights.config;
    const Layer& layer = weights.layers[number];
    const Heads heads = heads_of(config);
    // TODO: Stage 2. The eight calls of a layer, as in the figure.
}

void launch_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                 cudaStream_t stream) {
    const llm::Config& config = weights.config;
    // TODO: Stage 1. Write a kernel that fetches the token's row of the embedding, and launch it here.
    // What must the residual hold before the first norm adds to it?

    for (int number = 0; number < config.layers; ++number) {
        launch_layer(weights, number, state, stream);
    }

    if (sampling) {
        // TODO: Stage 1. The final norm, the logits, and the draw.
    }
    advance<<<1, 1, 0, stream>>>(state.tokens, state.position, sampling ? state.drawn : nullptr);
    CUDA_CHECK(cudaGetLastError());
}

cudaGraphExec_t capture_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                             cudaStream_t stream) {
    cudaGraphExec_t step = nullptr;
    // TODO: Stage 3. Capture launch_step(), and instantiate the graph. Leave nothing else behind.
    return step;
}

void run_steps(cudaGraphExec_t step, int count, cudaStream_t stream) {
    // TODO: Stage 3. What is there left for the host to do?
}
