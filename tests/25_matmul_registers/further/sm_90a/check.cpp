#include <check/catch.hpp>
#include <check/product.hpp>
#include <kit/device.hpp>

#include "sm_90a/steps.hpp"

// The step as a plain matmul(), with scratch memory that is full of NaN and no larger than it asks for.
template <auto Step>
static void with_scratch(int m, int n, int k, const float* a, const float* b, float* c) {
    check::DeviceArray<float> scratch("scratch", check::poisoned<float>(scratch_floats(m, k)));
    Step(m, n, k, a, b, c, scratch.data());
    check::require_no_cuda_error(check::ProductShape{m, n, k}.situation());
    static_cast<void>(scratch.values());  // fails if something was written beyond either end
}

static void require_right(kit::Matmul step) {
    // Fewer slices than stages, as many, and enough to use each stage again; then whole tiles but half a
    // slice.
    for (const check::ProductShape shape :
         {check::ProductShape{128, 128, 32}, {128, 256, 64}, {384, 256, 224}, {128, 128, 48}}) {
        check::require_multiplies(step, shape);
    }
    check::require_multiplies_any_shape(step);
}

TEST_CASE("the step with the TMA multiplies matrices of any shape") {
    require_right(with_scratch<matmul_tma>);
}
TEST_CASE("tall patches multiply matrices of any shape") {
    require_right(with_scratch<matmul_tall_patches>);
}
TEST_CASE("the step that cuts its last wave multiplies matrices of any shape") {
    require_right(with_scratch<matmul_last_wave>);
}

TEST_CASE("whole tiles and cut tiles can share a row of tiles") {
    // A wave is two tiles for each multiprocessor. Five do not divide an H100's, so it ends within a row.
    const int rows_of_tiles = 2 * kit::multiprocessor_count() / 5 + 2;
    check::require_multiplies(with_scratch<matmul_last_wave>, {128 * rows_of_tiles, 128 * 5, 96});
}
