// Step 4: a persistent grid. One block on each multiprocessor makes tile after tile, so that a tile's results
// leave, and the next one's first slices arrive, while the tensor cores go on.
#include "outbox.cuh"
#include "ring.cuh"
#include "steps.hpp"
#include "tile_order.cuh"

namespace {

struct Shared {
    Ring ring;
    alignas(1024) Outbox outboxes[multiplying_threads / 32];
};

__global__ __launch_bounds__(ring_threads, 1) void persistent_kernel(Tiles tiles, int count,
                                                                     const __grid_constant__ Inputs inputs,
                                                                     const __grid_constant__ CUtensorMap c) {
    auto& [ring, outboxes] = dynamic_shared<Shared>();
    ring.init();
    const int first = static_cast<int>(blockIdx.x);
    const int blocks = static_cast<int>(gridDim.x);
    unsigned turn = 0;
    if (multiplies()) {
        const int warp = static_cast<int>(threadIdx.x) / 32;
        for (int number = first; number < tiles.count(); number += blocks) {
            const Corner tile = tiles.at(number);
            Sums sums = {};
            ring.consume(sums, count, turn);
            send_sums(sums, outboxes[warp], c, {tile.row + warp * warp_rows, tile.column});
        }
        wait_for_stores<0>();  // the block's shared memory must outlive them
    } else if (loads()) {
        for (int number = first; number < tiles.count(); number += blocks) {
            ring.produce(inputs, tiles.at(number), count, turn);
        }
    }
}

}  // namespace

void matmul_persistent(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream) {
    if (!one_plain_product(sizes, a, b, bias, c)) {
        matmul_bias(sizes, a, b, bias, c, stream);
        return;
    }
    const Tiles tiles{pieces(sizes.m, tile_rows), pieces(sizes.n, tile_columns)};
    allow_shared<Shared>(persistent_kernel);
    persistent_kernel<<<count_blocks(tiles), ring_threads, sizeof(Shared), stream>>>(
        tiles, pieces(sizes.k, slice_depth), map_inputs(sizes, a, b),
        map_of(c, 1, sizes.m, sizes.n, warp_rows));
    CUDA_CHECK(cudaGetLastError());
}
