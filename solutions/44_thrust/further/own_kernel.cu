// CUB inside a kernel of our own: a block takes one station, and CUB combines what its threads found.

#include <cub/block/block_reduce.cuh>

#include <cmath>

#include "with_cub.hpp"

constexpr int threads = 256;

// The first reading of this station or a later one, by halving.
static __device__ int start_of(int station, int n, const int* sorted_stations) {
    int low = 0;
    int high = n;
    while (low < high) {
        const int middle = low + ((high - low) / 2);
        if (sorted_stations[middle] < station) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static __global__ void summarise_station(int n, const int* __restrict__ sorted_stations,
                                         const float* __restrict__ sorted_degrees, Summary* summaries) {
    using BlockReduce = cub::BlockReduce<Summary, threads>;
    __shared__ BlockReduce::TempStorage storage;
    __shared__ int bounds[2];
    const int station = blockIdx.x;
    if (threadIdx.x < 2) {
        bounds[threadIdx.x] = start_of(station + threadIdx.x, n, sorted_stations);
    }
    __syncthreads();

    const auto merge = [](const Summary& a, const Summary& b) {
        return Summary{a.station, a.count + b.count, fminf(a.low, b.low), fmaxf(a.high, b.high),
                       a.sum + b.sum};
    };
    Summary mine{station, 0, INFINITY, -INFINITY, 0};
    const unsigned end = bounds[1];
    for (unsigned i = bounds[0] + threadIdx.x; i < end; i += threads) {
        const float x = sorted_degrees[i];
        mine = merge(mine, {station, 1, x, x, x});
    }
    const Summary all = BlockReduce(storage).Reduce(mine, merge);
    if (threadIdx.x == 0) {  // the only thread that gets the result
        summaries[station] = all;
    }
}

void summarise_sorted(int n, int station_count, const int* sorted_stations, const float* sorted_degrees,
                      Summary* summaries) {
    if (station_count > 0) {
        summarise_station<<<station_count, threads>>>(n, sorted_stations, sorted_degrees, summaries);
    }
}
