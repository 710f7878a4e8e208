#include "arena.hpp"
#include "four_each.hpp"

void bench::run_further(Suite& suite) {
    Arena arena(suite);
    const Index side = fitting_square();
    const Random x({side, side}, 1);
    const nd::BinaryLauncher lessons = nd::connect(nd::Binary::multiply, launch_multiply_four_each);
    measure_multiply(arena, x, ", four a thread");
    nd::connect(nd::Binary::multiply, lessons);
}
