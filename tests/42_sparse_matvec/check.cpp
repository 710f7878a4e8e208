#include <check/catch.hpp>
#include <kit/device.hpp>

#include "products.hpp"

TEST_CASE("sparse_matvec multiplies by a matrix with rows of any length") {
    require_multiplies_any_shape(sparse_matvec);
    if (!kit::simulated()) {  // where point.cpp has the larger matrices
        require_multiplies(one_long_row(200'003), 1009);
        require_multiplies(empty_run(200'003, 4099), 1009);
    }
}
