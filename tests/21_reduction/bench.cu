#include <cub/device/device_reduce.cuh>

#include <cstddef>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/device.hpp>
#include <kit/random.hpp>

#include "sum.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

constexpr int threads = 256;

static __global__ void sum_by_atomics(int n, const float* in, float* result) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicAdd(result, in[i]);
    }
}

void bench::run(Suite& suite) {
    const int n = fitting_count(1 << 28, sizeof(float));
    // Small whole numbers about 0. Their sums stay exact in a float, so even one running total is right.
    const std::vector<int> whole = kit::random_ints(pattern_length, 1, -7, 8);
    const auto in = repeating(std::vector<float>(whole.begin(), whole.end()), n);
    double expected = 0;
    for (std::size_t i = 0; i < pattern_length; ++i) {
        const int copies = n / pattern_length + (i < n % pattern_length ? 1 : 0);
        expected += whole[i] * copies;
    }
    kit::DeviceBuffer<float> result(1);
    kit::DeviceBuffer<float> scratch(scratch_floats);
    const auto check = [&] { require_repeating(result.data(), 1, {expected}); };

#ifdef BENCH_ESTIMATE
    const Work by_cub;
#else
    std::size_t cub_bytes = 0;
    CUDA_CHECK(cub::DeviceReduce::Sum(nullptr, cub_bytes, in.data(), result.data(), n));
    kit::DeviceBuffer<std::byte> cub_storage(cub_bytes);
    const Work by_cub = [&] {
        CUDA_CHECK(cub::DeviceReduce::Sum(cub_storage.data(), cub_bytes, in.data(), result.data(), n));
    };
    poison(result);
    by_cub();
    check();  // a peer that did less work would be no peer
#endif

    const auto measure = [&](const std::string& step, const Work& work) {
        poison(result);
        suite.measure({count_label(n) + step, work, check, {{"cub", by_cub}}, in.bytes()});
    };
    measure(", atomics", [&] {
        CUDA_CHECK(cudaMemsetAsync(result.data(), 0, result.bytes()));
        sum_by_atomics<<<kit::ceil_div(n, threads), threads>>>(n, in.data(), result.data());
    });
#ifdef HAVE_RUNGS
    kit::DeviceBuffer<float> levels(2 * n / rungs::threads);
    measure(", divergent tree",
            [&] { rungs::sum_by_shared_trees<false>(n, in.data(), result.data(), levels.data()); });
    measure(", packed tree",
            [&] { rungs::sum_by_shared_trees<true>(n, in.data(), result.data(), levels.data()); });
#endif
    measure("", [&] { sum(n, in.data(), result.data(), scratch.data()); });
}
