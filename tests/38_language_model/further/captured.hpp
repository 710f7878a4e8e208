// A further step as a graph.
#pragma once

#include "steps.hpp"

inline StepGraph captured(FurtherStep step, const Plan& plan, std::optional<Sampling> sampling,
                          cudaStream_t stream) {
    cudaGraph_t graph = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    step(plan, sampling, stream);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t executable = nullptr;
    CUDA_CHECK(cudaGraphInstantiate(&executable, graph));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return {executable, cudaGraphExecDestroy};
}
