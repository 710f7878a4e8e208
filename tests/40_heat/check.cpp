#include <check/catch.hpp>
#include <check/stage.hpp>
#include <kit/device.hpp>

#include "diffusing.hpp"

TEST_CASE("diffuse is right for boxes of any shape, and any number of steps") {
    check::stage(1, 3, "the values");
    require_diffuses({64, 8, 32}, 1);
    require_diffuses({67, 11, 19}, 2);
    require_diffuses({5, 35, 7}, 3);
    require_diffuses({3, 2, 131}, 4);
    require_diffuses(kit::problem_size(Box{261, 67, 45}, Box{261, 3, 5}), 5);
    for (const Box box : {Box{2, 2, 2}, {9, 1, 1}, {1, 9, 1}, {1, 1, 9}, {1, 1, 1}}) {
        require_diffuses(box, 3);
    }
    require_diffuses({4, 3, 2}, 0);
    for (const Box box : {Box{0, 3, 2}, {4, 0, 2}, {4, 3, 0}}) {
        require_diffuses(box, 1);
    }
}
