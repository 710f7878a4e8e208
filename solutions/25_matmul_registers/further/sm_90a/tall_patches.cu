// Step 5: half as many threads, with 16 x 8 results each. A factor that is read now serves more
// multiply-adds.
#include "../steps.hpp"
#include "pipeline.cuh"
#include "steps.hpp"

namespace {

using Tall = Patch<16>;

__global__ __launch_bounds__(Tall::threads, blocks_per_multiprocessor) void tall_patches_kernel(
    const __grid_constant__ Inputs inputs, int n, int k, float* c) {
    const Corner tile = corner_of(static_cast<int>(blockIdx.x), n);
    Tall patch;
    add_slices(patch, inputs, tile, 0, k / slice_depth);
    patch.store(tile, n, c);
}

}  // namespace

void matmul_tall_patches(int m, int n, int k, const float* a, const float* b, float* c, float* scratch) {
    if (!suits_tma(m, n, k, a, b, c, scratch)) {
        matmul_double_buffer(m, n, k, a, b, c);
        return;
    }
    launch(tall_patches_kernel, count_tiles(m, n), Tall::threads, prepare_inputs(m, n, k, a, b, scratch), n,
           k, c);
}
