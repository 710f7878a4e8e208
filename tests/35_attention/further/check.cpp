#include <check/catch.hpp>

#include "lengths.hpp"
#include "steps.hpp"

TEST_CASE("the step with two strips is right at every length") {
    require_step_right(attention_two_strips);
}
TEST_CASE("the step for inner tiles is right at every length") {
    require_step_right(attention_inner_tiles);
}
TEST_CASE("the lazy step is right at every length") {
    require_step_right(attention_lazy);
}
