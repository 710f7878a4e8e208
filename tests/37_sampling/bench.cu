#include <bench/bench.hpp>

#include "timing.hpp"

void bench::run(Suite& suite) {
    measure_sampling(suite, "49152", both_cuts);
    measure_sampling(suite, "top-p alone", top_p_alone);
    measure_sampling(suite, "top-k alone", {0.8f, 50});
    measure_sampling(suite, "temperature alone", {0.8f});
    measure_sampling(suite, "greedy", {0});
}
