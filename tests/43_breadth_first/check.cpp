#include <check/catch.hpp>
#include <check/stage.hpp>

#include "searching.hpp"

TEST_CASE("search gives every vertex its level") {
    check::stage(1, stages, "the levels");
    for (const Problem& problem : plain_problems()) {
        require_searches(problem);
    }

    if constexpr (check::has_point) {
        check::stage(2, stages, "a frontier");
        require_frontier();
    }

    check::stage(3, stages, "one claim");
    if constexpr (check::has_point) {
        require_one_claim();
    }
    for (const Problem& problem : crowded_problems()) {
        require_searches(problem);
    }
}
