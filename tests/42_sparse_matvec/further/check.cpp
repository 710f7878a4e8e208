#include <check/catch.hpp>
#include <kit/device.hpp>

#include "products.hpp"
#include "steps.hpp"

TEST_CASE("every step multiplies by a matrix with rows of any length") {
    for (const auto step :
         {sparse_matvec_by_runs, sparse_matvec_with_early_starts, sparse_matvec_with_marks}) {
        require_multiplies_any_shape(step);
        // About as many rows in a tile as a warp has lanes, and many rows with more than one tile.
        require_multiplies(random_rows(1009, 6, 10), 1009, step);
        require_multiplies(random_rows(37, 0, 700), 1009, step);
        require_multiplies(one_long_row(kit::problem_size(200'003, 20'011)), 1009, step);
    }
}
