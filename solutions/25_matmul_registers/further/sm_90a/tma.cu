// Step 4: the TMA copies the slices, so the threads do little but read factors and multiply them.
#include "../steps.hpp"
#include "pipeline.cuh"
#include "steps.hpp"

namespace {

using Square = Patch<8>;

__global__ __launch_bounds__(Square::threads,
                             blocks_per_multiprocessor) void tma_kernel(const __grid_constant__ Inputs inputs,
                                                                        int n, int k, float* c) {
    const Corner tile = corner_of(static_cast<int>(blockIdx.x), n);
    Square patch;
    add_slices(patch, inputs, tile, 0, k / slice_depth);
    patch.store(tile, n, c);
}

}  // namespace

void matmul_tma(int m, int n, int k, const float* a, const float* b, float* c, float* scratch) {
    if (!suits_tma(m, n, k, a, b, c, scratch)) {
        matmul_double_buffer(m, n, k, a, b, c);
        return;
    }
    launch(tma_kernel, count_tiles(m, n), Square::threads, prepare_inputs(m, n, k, a, b, scratch), n, k, c);
}
