#include <string>

#include <bench/bench.hpp>

#include "steps.hpp"
#include "timing.cuh"

void bench::run_further(Suite& suite) {
    const int length = timed_length();
    LongCache full(timed_heads, length, length);
    full.measure(suite, std::to_string(length) + ", in registers", attend_in_registers,
                 in_registers_scratch_floats);
}
