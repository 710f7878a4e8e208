#include <check/catch.hpp>
#include <kit/stream.hpp>

#include "sm_90a/steps.hpp"
#include "values.hpp"

static void require_step_right(MatmulBias step) {
    require_right(step, {1, 128, 256, 64}, Bias::none);  // one tile of one slice
    require_right(step, {1, 1, 8, 8}, Bias::none);
    require_right(step, {1, 333, 520, 584},
                  Bias::none);  // partial tiles, and more than twice round the stages
    require_right(step, {1, 40, 24, 16}, Bias::added);
    require_right_at_awkward_sizes(step, Bias::none);
}

TEST_CASE("the wgmma step is right at every size") {
    require_step_right(matmul_warpgroups);
}
TEST_CASE("the TMA step is right at every size") {
    require_step_right(matmul_tma);
}
TEST_CASE("the specialised step is right at every size") {
    require_step_right(matmul_specialised);
}
TEST_CASE("the persistent step is right at every size") {
    require_step_right(matmul_persistent);
}

TEST_CASE("a persistent block makes several tiles, in bands of which the last is low") {
    require_right(matmul_persistent, {1, 17 * 128 + 3, 8 * 256 - 8, 72}, Bias::none);
}

// These steps keep a product only if k is over 448, which is 7 slices.
static void require_cluster_step_right(MatmulBias step) {
    require_step_right(step);  // among its sizes is one with an odd number of tiles in a column
    require_right(step, {1, 1, 8, 448}, Bias::none);
    require_right(step, {1, 1, 8, 456}, Bias::none);       // one cluster, whose second tile lies outside c
    require_right(step, {1, 256, 256, 1472}, Bias::none);  // whole tiles, of 23 slices
}

TEST_CASE("the multicast step is right at every size") {
    require_cluster_step_right(matmul_multicast);
}
TEST_CASE("the step with held sums is right at every size") {
    require_cluster_step_right(matmul_held_sums);
}
TEST_CASE("the winding step is right at every size") {
    require_cluster_step_right(matmul_winding);
}
TEST_CASE("the staggered step is right at every size") {
    require_cluster_step_right(matmul_staggered);
}
TEST_CASE("the step with a head start is right at every size") {
    require_cluster_step_right(matmul_head_start);
}

TEST_CASE("a winding order covers a low band that runs from right to left") {
    require_right(matmul_winding, {1, 18 * 128 + 3, 264, 456}, Bias::none);
}

TEST_CASE("most clusters hold one tile while they make another, and one cluster stops sooner") {
    const Sizes sizes{1, 70, 67 * 256 - 8, 456};  // 67 pairs of tiles, where an H100 has room for 66
    require_right(matmul_held_sums, sizes, Bias::none);
    require_right(matmul_head_start, sizes, Bias::none);  // whose second round goes backwards
}

TEST_CASE("the kernel for small batches is right at every size") {
    const kit::Stream stream;
    require_right(matmul_bias_small, {3, 70, 72, 200}, Bias::added, stream.get());
    require_right(matmul_bias_small, {2, 64, 64, 520}, Bias::added);  // one slice more than it holds
    require_right_at_awkward_sizes(matmul_bias_small, Bias::added);
    require_right(matmul_bias_small, {3, 70, 72, 200}, Bias::none);
}
