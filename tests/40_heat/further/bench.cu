#include "steps.hpp"
#include "timing.hpp"

void bench::run_further(Suite& suite) {
    HeatCases twelve_steps(12);  // whole passes for both kernels
    twelve_steps.measure(suite, " 12 steps", diffuse);
    twelve_steps.measure(suite, " 12 steps, several steps a pass", diffuse_in_passes);
    twelve_steps.measure(suite, " 12 steps, quads", diffuse_in_quads);
}
