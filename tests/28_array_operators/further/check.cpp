#include <check/catch.hpp>

#include "four_each.hpp"
#include "multiplying.hpp"

TEST_CASE("four a thread takes any length, from any address") {
    nd::connect(nd::Binary::multiply, launch_multiply_four_each);
    // Around a warp, a thread's second element, and a block's last.
    for (const nd::Index n : {1, 31, 256, 257, 1023, 1024, 1025, 4099}) {
        for (const nd::Index offset : {0, 1, 2, 3}) {
            require_multiplies({{n}, {1}, offset}, {{n}, {1}, 3 - offset});
        }
    }
}

TEST_CASE("four a thread takes views: broadcast, transposed and reversed") {
    nd::connect(nd::Binary::multiply, launch_multiply_four_each);
    require_multiplies({{37, 53}, {53, 1}, 0}, {{37, 53}, {0, 1}, 3});
    require_multiplies({{21, 331}, {1, 21}, 0}, {{21, 331}, {1, 0}, 0});
    require_multiplies({{7, 31, 5}, {5, 35, 1}, 1}, {{7, 31, 5}, {-310, 10, -2}, 1868});
}

TEST_CASE("four a thread takes a scalar on either side") {
    nd::connect(nd::Binary::multiply, launch_multiply_four_each);
    const nd::NDArray x = nd::array({1, 2, 3}, nd::cuda());
    const std::string situation = "with x = [1, 2, 3]";
    check::require_close(situation, "(x * 2)", (x * 2).to_vector(), std::vector<double>{2, 4, 6}, {});
    check::require_close(situation, "(-3 * x)", (-3 * x).to_vector(), std::vector<double>{-3, -6, -9}, {});
}
