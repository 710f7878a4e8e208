#include <check/catch.hpp>

#include "searching.hpp"
#include "steps.hpp"

static void require_searches_all(const Searcher& searcher) {
    for (const Problem& problem : plain_problems()) {
        require_searches(problem, searcher);
    }
    for (const Problem& problem : crowded_problems()) {
        require_searches(problem, searcher);
    }
}

TEST_CASE("one launch gives every vertex its level") {
    require_searches_all({search_in_one_launch, one_launch_scratch_ints});
}

TEST_CASE("so do pieces of rows") {
    require_searches_all({search_in_pieces, pieces_scratch_ints});
}
