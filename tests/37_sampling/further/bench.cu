#include <bench/bench.hpp>

#include "steps.hpp"
#include "timing.hpp"

void bench::run_further(Suite& suite) {
    const std::size_t bytes = shortlist_scratch_bytes(vocabulary);
    measure_sampling(suite, "49152, shortlist", both_cuts, sample_from_shortlist, bytes);
    measure_sampling(suite, "top-k alone, shortlist", top_k_alone, sample_from_shortlist, bytes);
}
