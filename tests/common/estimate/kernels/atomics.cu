// Atomics, from spread out to all on one address.
#include "../timed.hpp"

constexpr int n = 1 << 22;

template <typename T>
__global__ void count(unsigned bins, const unsigned* keys, T* counts) {
    const unsigned key = keys[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(&counts[key & (bins - 1)], T(1));
}

template <typename T>
__global__ void count_in_shared(unsigned bins, const unsigned* keys, T* counts) {
    __shared__ T own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&own[keys[i] & (bins - 1)], T(1));
    }
    __syncthreads();
    if (threadIdx.x < bins) {
        atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
    }
}

template <typename T>
__global__ void total(const T* x, T* sum) {
    atomicAdd(sum, x[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void total_by_warps(const float* x, float* sum) {
    float value = x[blockIdx.x * blockDim.x + threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2) {
        value += __shfl_down_sync(~0U, value, offset);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(sum, value);
    }
}

__global__ void column_totals(int columns, const float* x, float* sums) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&sums[i % columns], x[i]);
}

__global__ void keep_small(const float* x, int* kept, float* y) {
    const float value = x[blockIdx.x * blockDim.x + threadIdx.x];
    if (value < 0.25F) {
        y[atomicAdd(kept, 1) % n] = value;
    }
}

__global__ void largest(const unsigned* keys, unsigned* result) {
    atomicMax(result, keys[blockIdx.x * blockDim.x + threadIdx.x]);
}

int main() {
    using std::to_string;
    const auto keys = filled<unsigned>(n, n, scramble);
    const auto x = fractions<float>(n);
    const auto doubles = fractions<double>(n);
    auto counts = filled<unsigned>(n, 4096, [](unsigned) { return 0; });
    auto kept = filled<int>(1, 1, [](unsigned) { return 0; });
    auto sums = fractions<float>(n);
    auto double_sum = fractions<double>(1);
    constexpr int blocks = n / 256;

    for (const unsigned bins : {1, 8, 32, 256, 1024, 4096, 65536, n}) {
        timed(to_string(bins) + " bins/global",
              [&] { count<<<blocks, 256>>>(bins, keys.data(), counts.data()); });
    }
    for (const unsigned bins : {8, 256}) {
        const std::string job = to_string(bins) + " bins/";
        timed(job + "global floats", [&] { count<<<blocks, 256>>>(bins, keys.data(), sums.data()); });
        timed(job + "shared", [&] { count_in_shared<<<1024, 256>>>(bins, keys.data(), counts.data()); });
        timed(job + "shared floats", [&] { count_in_shared<<<1024, 256>>>(bins, keys.data(), sums.data()); });
    }
    timed("total/floats", [&] { total<<<blocks, 256>>>(x.data(), sums.data()); });
    timed("total/doubles", [&] { total<<<blocks, 256>>>(doubles.data(), double_sum.data()); });
    timed("total/by warps", [&] { total_by_warps<<<blocks, 256>>>(x.data(), sums.data()); });
    timed("total of integers/plain", [&] { total<<<blocks, 256>>>(keys.data(), counts.data()); });
    for (const int columns : {32, 256, 4096}) {
        timed("totals of " + to_string(columns) + " columns/plain",
              [&] { column_totals<<<blocks, 256>>>(columns, x.data(), sums.data()); });
    }
    timed("keep small/plain", [&] { keep_small<<<blocks, 256>>>(x.data(), kept.data(), sums.data()); });
    timed("largest/plain", [&] { largest<<<blocks, 256>>>(keys.data(), counts.data()); });
}
