#include <check/catch.hpp>

#include "lengths.hpp"
#include "steps.hpp"

TEST_CASE("the step with two strips is right at every length") {
    require_step_right(attention_two_strips);
}
TEST_CASE("the lazy step is right at every length") {
    require_step_right(attention_lazy);
}
