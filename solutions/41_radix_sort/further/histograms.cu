// How many keys have each digit does not depend on their order. So one read, before the first pass, tells
// all four passes where each digit starts.
#include <algorithm>
#include <cstddef>

#include <kit/device.hpp>
#include <kit/error.hpp>

#include "board.cuh"

namespace sweep {

namespace {

constexpr int counters = passes * radix;  // and as many threads in a block

__global__ void __launch_bounds__(counters)
    count_all_digits(int n, const unsigned* __restrict__ in, int* totals) {
    // A column is a bank, as in lesson 20. Column c counts for pass c % 4, so each pass has eight copies.
    __shared__ int bins[radix][32];
    const unsigned lane = threadIdx.x % 32;
    for (unsigned digit = threadIdx.x / 32; digit < radix; digit += counters / 32) {
        bins[digit][lane] = 0;
    }
    __syncthreads();  // the bins are empty

    // Four neighbouring lanes swap columns at each turn, so no two lanes are ever in the same bank.
    const auto count = [&](unsigned key) {
        for (unsigned turn = 0; turn < passes; ++turn) {
            const unsigned column = lane ^ turn;
            atomicAdd(&bins[byte_of(key, column % passes)][column], 1);
        }
    };
    const int first = blockIdx.x * counters + threadIdx.x;
    for (int i = first; i < n / 4; i += gridDim.x * counters) {
        const uint4 keys = reinterpret_cast<const uint4*>(in)[i];
        count(keys.x);
        count(keys.y);
        count(keys.z);
        count(keys.w);
    }
    if (first < n % 4) {
        count(in[n - 1 - first]);
    }
    __syncthreads();  // the bins are complete

    const unsigned digit = threadIdx.x / passes;
    int total = 0;
    for (unsigned column = 0; column < 32; column += passes) {
        total += bins[digit][(lane + column) % 32];
    }
    atomicAdd(&totals[lane % passes * radix + digit], total);
}

// A block for each pass.
__global__ void post_starts(Boards boards) {
    const int start = block_scan(boards.totals[blockIdx.x * radix + threadIdx.x]);
    Column(boards.of_pass(blockIdx.x)).post(-1, Post::end(start));
}

}  // namespace

Boards prepare_boards(int n, int tiles, const unsigned* in, int* scratch) {
    const int head = counters + radix;  // the tickets get a whole row, which keeps the boards aligned
    const Boards boards{scratch, scratch + counters, reinterpret_cast<unsigned*>(scratch + head),
                        (tiles + 1) * radix};
    CUDA_CHECK(cudaMemsetAsync(scratch, 0, (head + std::size_t{passes} * boards.board_words) * sizeof(int)));
    const int blocks = std::min(kit::ceil_div(n, 4 * counters), 2 * kit::multiprocessor_count());
    count_all_digits<<<blocks, counters>>>(n, in, boards.totals);
    post_starts<<<passes, threads>>>(boards);
    return boards;
}

}  // namespace sweep
