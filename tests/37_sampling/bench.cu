#include <bench/bench.hpp>

#include "timing.hpp"

void bench::run(Suite& suite) {
    measure_sampling(suite, "49152", both_cuts);
    measure_sampling(suite, "top-p alone", {0.8f, 0, 0.9f});
    measure_sampling(suite, "top-k alone", top_k_alone);
    measure_sampling(suite, "temperature alone", {0.8f});
    measure_sampling(suite, "greedy", {0});
}
