#include <kit/ceil_div.hpp>

#include "scan.hpp"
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

// From lesson 22: the sum of `value` over the threads before this one.
__device__ int block_scan(int value) {
    __shared__ int warp_totals[warps];
    const int lane = threadIdx.x % 32;
    const int warp = threadIdx.x / 32;
    int sum = value;
    for (int distance = 1; distance < 32; distance *= 2) {
        const int left = __shfl_up_sync(0xffffffff, sum, distance);
        sum += lane >= distance ? left : 0;
    }
    if (lane == 31) {
        warp_totals[warp] = sum;
    }
    __syncthreads();
    for (int other = 0; other < warps; ++other) {
        sum += other < warp ? warp_totals[other] : 0;
    }
    return sum - value;
}

// Gives each lane the next free place for its digit, lower lanes first. `next` belongs to this warp alone.
__device__ int claim_place(int* next, int digit) {
    const int lane = threadIdx.x % 32;
    const unsigned peers = __match_any_sync(0xffffffff, digit);
    const int place = next[digit] + __popc(peers & ((1U << lane) - 1));
    __syncwarp();  // all peers have read the counter before it moves on

    if (peers >> lane == 1) {  // the last of the peers
        next[digit] = place + 1;
    }
    __syncwarp();  // it has moved on before the next row reads it
    return place;
}

// Sorts the block's keys by one digit into `sorted`. Tells thread d where the keys with digit d begin there.
__device__ int sort_tile(const unsigned (&keys)[items], int shift, unsigned* sorted) {
    __shared__ int next[warps][radix];  // first a warp's count of a digit, then its next place for it
    const int warp = threadIdx.x / 32;
    const int digit = threadIdx.x;
    for (auto& of_warp : next) {
        of_warp[digit] = 0;
    }
    __syncthreads();  // or a late zero could wipe out a count
    for (const unsigned key : keys) {
        atomicAdd(&next[warp][digit_of(key, shift)], 1);
    }
    __syncthreads();  // every warp has counted

    int total = 0;
    for (const auto& of_warp : next) {
        total += of_warp[digit];
    }
    const int begin = block_scan(total);
    int place = begin;
    for (auto& of_warp : next) {
        const int count = of_warp[digit];
        of_warp[digit] = place;
        place += count;
    }
    __syncthreads();  // every count has become a place

    for (const unsigned key : keys) {
        sorted[claim_place(next[warp], digit_of(key, shift))] = key;
    }
    return begin;
}

// The table has a row for each digit and a column for each tile: the order that the keys must end up in.
__global__ void count_digits(int n, int shift, const unsigned* __restrict__ in, int* __restrict__ counts) {
    __shared__ int bins[radix];
    unsigned keys[items];
    load_keys(n, in, keys);
    bins[threadIdx.x] = 0;
    __syncthreads();  // the bins are empty
    for (const unsigned key : keys) {
        atomicAdd(&bins[digit_of(key, shift)], 1);
    }
    __syncthreads();  // the bins are complete
    counts[threadIdx.x * gridDim.x + blockIdx.x] = bins[threadIdx.x];
}

// Block b sorts tile b. Then the key at sorted[i], if its digit is d, goes to out[i + offsets[d]].
__global__ void move_tiles(int n, int shift, const unsigned* __restrict__ in, const int* starts,
                           unsigned* __restrict__ out) {
    __shared__ unsigned sorted[tile];
    __shared__ int offsets[radix];
    unsigned keys[items];
    load_keys(n, in, keys);
    const int begin = sort_tile(keys, shift, sorted);
    offsets[threadIdx.x] = starts[threadIdx.x * gridDim.x + blockIdx.x] - begin;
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
    const int entries = radix * tiles;
    int* counts = scratch;
    int* starts = scratch + entries;
    count_digits<<<tiles, threads>>>(n, shift, in, counts);
    exclusive_scan(entries, counts, starts, starts + entries);
    move_tiles<<<tiles, threads>>>(n, shift, in, starts, out);
}

// The keys go to and fro between two arrays, so that the last pass ends in out.
void radix_sort(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    sort_by_digit(n, 0, in, spare, scratch);
    sort_by_digit(n, 8, spare, out, scratch);
    sort_by_digit(n, 16, out, spare, scratch);
    sort_by_digit(n, 24, spare, out, scratch);
}
