#include <check/catch.hpp>
#include <kit/device.hpp>

#include "../lengths.hpp"
#include "sm_90a/steps.hpp"

TEST_CASE("the specialised step is right at every length") {
    require_step_right(attention_specialised);
}

TEST_CASE("the overlapped step is right at every length") {
    require_step_right(attention_overlapped);
}

TEST_CASE("the persistent step is right at every length") {
    require_step_right(attention_persistent);
}

TEST_CASE("the persistent and lazy step is right at every length") {
    require_step_right(attention_persistent_lazy);
}

TEST_CASE("the step that holds its queries is right at every length") {
    require_step_right(attention_held_queries);
}

TEST_CASE("a persistent block comes back for a second pair of tiles") {
    const int blocks = kit::multiprocessor_count();
    require_right(attention_persistent, {1, 2 * blocks + 3, 5, 128}, Mask::none);
    require_right(attention_persistent_lazy, {1, 2 * blocks + 3, 5, 128}, Mask::causal);
    require_right(attention_held_queries, {1, blocks + 2, 129, 128}, Mask::causal);
}
