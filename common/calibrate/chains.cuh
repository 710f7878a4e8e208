// Times an operation in two ways. Many chains of it side by side give its rate, and one alone its latency.
#pragma once

#include <string>

#include "calibration.cuh"

namespace calibrate {

constexpr int chain_turns = 64;
constexpr int shared_words = 2048;

// What a step may use. The compiler does not know these values, so it cannot work the chain out.
struct Inputs {
    unsigned* data;
    unsigned* shared;
    unsigned zero;
    float one;
};

// A Step takes a value and gives the next. Each chain takes `Unroll` of them in a turn of the loop: enough to
// hide the loop, and few enough that the code stays in its cache.
template <typename T, int Unroll, int Chains, typename Step>
__global__ void run_chains(Step step, Inputs inputs, int turns) {
    __shared__ __align__(16) unsigned shared[shared_words];
    for (int i = threadIdx.x; i < shared_words; i += blockDim.x) {
        shared[i] = inputs.zero;
    }
    __syncthreads();
    inputs.shared = shared;

    T values[Chains];
    for (int chain = 0; chain < Chains; ++chain) {
        const unsigned first = inputs.zero * (threadIdx.x + chain) * (chain + 1);
        values[chain] = T(first);
    }
#pragma unroll 1
    for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
        for (int i = 0; i < Unroll * Chains; ++i) {
            values[i % Chains] = step(values[i % Chains], inputs);
        }
    }
    for (int chain = 0; chain < Chains; ++chain) {
        keep(values[chain], inputs.data);
    }
}

// The cycles of an SM that one step of one warp takes, when the SM is full.
template <typename T, int Unroll = 16, typename Step>
double step_cycles(Calibration& run, Step step, int turns = chain_turns) {
    constexpr int chains = 4;
    const Inputs inputs{run.data(), nullptr, 0, 1};
    return run.cycles([&] {
        run_chains<T, Unroll, chains><<<run.full_grid(), block_size>>>(step, inputs, turns);
    }) / (turns * Unroll * chains * run.warps_per_sm());
}

// The cycles from one step to the next, when nothing else runs. Two lengths are timed, to leave the start
// out.
template <typename T, int Unroll = 16, typename Step>
double step_latency(Calibration& run, Step step, int threads = 32) {
    const Inputs inputs{run.data(), nullptr, 0, 1};
    const auto cycles = [&](int turns) {
        return run.cycles([&] { run_chains<T, Unroll, 1><<<1, threads>>>(step, inputs, turns); });
    };
    return (cycles(9 * chain_turns) - cycles(chain_turns)) / (8 * chain_turns * Unroll);
}

// Writes NAME_cycles and NAME_latency. `operations` is how many of them a step holds.
template <typename T, int Unroll = 16, typename Step>
void measure_step(Calibration& run, const std::string& name, const std::string& meaning, Step step,
                  int operations = 1) {
    run.put(name + "_cycles", step_cycles<T, Unroll>(run, step) / operations, meaning);
    run.put(name + "_latency", step_latency<T, Unroll>(run, step) / operations, "until its result is there");
}

}  // namespace calibrate
