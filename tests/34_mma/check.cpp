#include <vector>

#include <check/catch.hpp>
#include <check/stage.hpp>
#include <kit/device.hpp>

#include "values.hpp"

TEST_CASE("c is a x b") {
    check::stage(1, 4, "the product, by mma.sync");
    std::vector<check::ProductShape> shapes{
        {16, 16, 16},    // two patches
        {136, 144, 72},  // every row is a multiple of 16 bytes, and there are whole tiles beside partial ones
        {31, 17, 33},    // no row is
        {257, 18, 40},   // those of a are, but not those of b and c
        {5, 136, 37},    // and the other way round
        {20, 24, 328},   // more slices than a ring has buffers
        {1, 1, 1},      {5, 3, 0}, {0, 8, 8}, {8, 0, 8},
    };
    if (!kit::simulated()) {
        shapes.insert(shapes.end(), {{333, 520, 328}, {259, 263, 1031}, {256, 384, 1024}});
    }
    for (const check::ProductShape& shape : shapes) {
        require_right(shape);
    }
}
