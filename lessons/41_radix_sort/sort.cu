// Lesson 41: a stable sort by one digit, and then by all four. README.md, beside this file, explains the
// task. Check your work with: ./steps check 41

#include <kit/ceil_div.hpp>

#include "scan.hpp"  // your exclusive_scan() of lesson 22
#include "sort.hpp"

namespace {  // keeps these names apart from those of scan.cu

constexpr int threads = radix;  // so thread d can look after digit d
constexpr int warps = threads / 32;
constexpr int items = 16;  // keys a thread
constexpr int tile = threads * items;

// Each warp takes one stretch of the block's tile, in rows of 32 keys. Beyond the end of the array it gets
// the largest key there is, which a stable sort leaves at the end.
__device__ void load_keys(int n, const unsigned* in, unsigned (&keys)[items]) {
    const int first = blockIdx.x * tile + threadIdx.x / 32 * (32 * items) + threadIdx.x % 32;
    for (int row = 0; row < items; ++row) {
        keys[row] = first + 32 * row < n ? in[first + 32 * row] : 0xffffffff;
    }
}

// Sorts the block's keys by one digit into `sorted`. Tells thread d where the keys with digit d begin there.
__device__ int sort_tile(const unsigned (&keys)[items], int shift, unsigned* sorted) {
    // TODO: Stage 1. Count the digits, scan the counts, and give each key a place. So far none moves.
    // TODO: Stage 2. Keep keys with the same digit in order: by warp, then by row, then by lane.
    for (int row = 0; row < items; ++row) {
        sorted[threadIdx.x / 32 * (32 * items) + 32 * row + threadIdx.x % 32] = keys[row];
    }
    return 0;
}

// TODO: Stage 3. Write a kernel that counts the digits of each tile.

// Block b sorts tile b. Then the key at sorted[i], if its digit is d, goes to out[i + offsets[d]].
__global__ void move_tiles(int n, int shift, const unsigned* __restrict__ in, const int* starts,
                           unsigned* __restrict__ out) {
    __shared__ unsigned sorted[tile];
    __shared__ int offsets[radix];
    unsigned keys[items];
    load_keys(n, in, keys);
    const int begin = sort_tile(keys, shift, sorted);
    // TODO: Stage 3. These offsets leave the tile where it was. Work them out from starts and begin.
    offsets[threadIdx.x] = blockIdx.x * tile;
    __syncthreads();  // sorted and offsets are complete

    const int first = blockIdx.x * tile;
    for (int i = threadIdx.x; i < min(tile, n - first); i += threads) {
        out[i + offsets[digit_of(sorted[i], shift)]] = sorted[i];
    }
}

}  // namespace

void sort_by_digit(int n, int shift, const unsigned* in, unsigned* out, int* scratch) {
    if (n <= 0) {
        return;
    }
    const int tiles = kit::ceil_div(n, tile);
    // TODO: Stage 3. Work out, in scratch, where each tile's keys with each digit start in out.
    move_tiles<<<tiles, threads>>>(n, shift, in, nullptr, out);
}

void radix_sort(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    // TODO: Stage 4. Sort by all four digits.
    sort_by_digit(n, 0, in, out, scratch);
}
