#include <check/catch.hpp>
#include <kit/capability.hpp>
#include <kit/device.hpp>

#include "../lengths.hpp"
#include "sm_90a/steps.hpp"

static void require_right_on_hopper(Attention step) {
    if (kit::compute_capability() != 90) {
        WARN("This step was not checked: it runs on sm_90 alone.");
        return;
    }
    require_step_right(step);
    // So many tiles that a persistent block comes back for a second pair, with one tile in a head and with
    // two.
    const int blocks = kit::multiprocessor_count();
    require_right(step, {1, 2 * blocks + 3, 5, 128}, Mask::none);
    require_right(step, {1, blocks + 2, 129, 128}, Mask::causal);
}

TEST_CASE("the specialised step is right at every length") {
    require_right_on_hopper(attention_specialised);
}
TEST_CASE("the overlapped step is right at every length") {
    require_right_on_hopper(attention_overlapped);
}
TEST_CASE("the persistent step is right at every length") {
    require_right_on_hopper(attention_persistent);
}
TEST_CASE("the persistent and lazy step is right at every length") {
    require_right_on_hopper(attention_persistent_lazy);
}
TEST_CASE("the step that holds its queries is right at every length") {
    require_right_on_hopper(attention_held_queries);
}
