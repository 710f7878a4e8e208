#include <bench/bench.hpp>

#include "steps.hpp"
#include "timing.hpp"

void bench::run_further(Suite& suite) {
    measure_search(suite, Shape::grid, ", one launch", search_in_one_launch, one_launch_scratch_ints);
    measure_search(suite, Shape::grid, ", pieces", search_in_pieces, pieces_scratch_ints);
    measure_search(suite, Shape::power_law, ", pieces", search_in_pieces, pieces_scratch_ints);
}
