// Step 6: the tiles of the last wave are cut in two along k, so that the places which it would leave empty
// get some of its work.
#include <cstddef>

#include <kit/ceil_div.hpp>
#include <kit/device.hpp>

#include "../steps.hpp"
#include "pipeline.cuh"
#include "steps.hpp"

namespace {

using Tall = Patch<16>;

// The grid has a block for each whole tile, then one for each cut tile's head, then one for each tail. Blocks
// start in about that order, so the short tails fill the gaps. In any other order the result is the same.
struct Plan {
    int whole_tiles;
    int cut_tiles;
    int head_slices;
    int tail_slices;
};

Plan plan_for(int tiles, int slices) {
    const int places = blocks_per_multiprocessor * kit::multiprocessor_count();
    const int last_wave = tiles % places;
    // Each empty place does this many tails, in the time of one head. To start and finish a tail costs about
    // as much as one more slice, so: turns * (tail + 1) = slices - tail.
    const int turns = kit::ceil_div(last_wave, places - last_wave);
    const int tail = (slices - turns) / (turns + 1);
    if (last_wave == 0 || tail < 1) {
        return {tiles, 0, 0, 0};
    }
    return {tiles - last_wave, last_wave, slices - tail, tail};
}

__global__ __launch_bounds__(Tall::threads, blocks_per_multiprocessor) void last_wave_kernel(
    const __grid_constant__ Inputs inputs, Plan plan, int n, int k, float* c) {
    const int block = static_cast<int>(blockIdx.x);
    const bool whole = block < plan.whole_tiles;
    const bool tail = block >= plan.whole_tiles + plan.cut_tiles;
    const Corner tile = corner_of(tail ? block - plan.cut_tiles : block, n);
    const int cut_slices = tail ? plan.tail_slices : plan.head_slices;

    Tall patch;
    add_slices(patch, inputs, tile, tail ? plan.head_slices : 0, whole ? k / slice_depth : cut_slices);
    if (whole) {
        patch.store(tile, n, c);
    } else {
        // 0 + head + tail is the same whichever comes first, so every run gives the same bits.
        patch.write_out(tile, n, c, [](float4* to, float4 sums) { atomicAdd(to, sums); });
    }
}

}  // namespace

void matmul_last_wave(int m, int n, int k, const float* a, const float* b, float* c, float* scratch) {
    if (!suits_tma(m, n, k, a, b, c, scratch)) {
        matmul_double_buffer(m, n, k, a, b, c);
        return;
    }
    const Inputs inputs = prepare_inputs(m, n, k, a, b, scratch);
    const Plan plan = plan_for(count_tiles(m, n), k / slice_depth);
    if (plan.cut_tiles > 0) {
        const std::size_t first_row = corner_of(plan.whole_tiles, n).row;
        CUDA_CHECK(cudaMemsetAsync(c + first_row * n, 0, (m - first_row) * n * sizeof(float)));
    }
    launch(last_wave_kernel, plan.whole_tiles + 2 * plan.cut_tiles, Tall::threads, inputs, plan, n, k, c);
}
