#include <cub/device/device_histogram.cuh>

#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>

#include "histogram.hpp"
#include "samples.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

namespace {

constexpr int n = 1 << 28;
constexpr int threads = 1024;

// The starter, with its race mended.
__global__ void global_atomics(unsigned n, const unsigned char* bytes, unsigned* bins) {
    for (unsigned i = blockIdx.x * threads + threadIdx.x; i < n; i += gridDim.x * threads) {
        atomicAdd(&bins[bytes[i]], 1);
    }
}

// The starter's launch.
template <void (*kernel)(unsigned, const unsigned char*, unsigned*)>
void launch(int n, const unsigned char* bytes, unsigned* bins) {
    CUDA_CHECK(cudaMemsetAsync(bins, 0, bin_count * sizeof(unsigned)));
    kernel<<<2 * kit::multiprocessor_count(), threads>>>(n, bytes, bins);
}

// The histogram of n bytes that repeat the pattern.
std::vector<unsigned> count_repeating(const Bytes& pattern) {
    std::vector<unsigned> bins(bin_count);
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        bins[pattern[i]] += n / pattern.size() + (i < n % pattern.size() ? 1 : 0);
    }
    return bins;
}

void measure_ladder(bench::Suite& suite, const std::string& name, const Bytes& pattern) {
    const auto bytes = bench::repeating(pattern, n);
    kit::DeviceBuffer<unsigned> bins(bin_count);
    const std::vector<unsigned> expected = count_repeating(pattern);
    const auto require_counts = [&](const std::string& whose) {
        if (const auto wrong = kit::first_mismatch(bins.to_host(), expected)) {
            throw std::runtime_error(whose + " count in bin " + std::to_string(wrong->index) + " is wrong");
        }
    };

#ifdef BENCH_ESTIMATE
    const bench::Peer peer{"cub", nullptr};
#else
    // With no scratch memory, CUB only says how much it needs. 256 bins have 257 boundaries.
    std::size_t scratch_bytes = 0;
    const auto run_cub = [&](void* scratch) {
        CUDA_CHECK(cub::DeviceHistogram::HistogramEven(scratch, scratch_bytes, bytes.data(), bins.data(),
                                                       bin_count + 1, 0, bin_count, n));
    };
    run_cub(nullptr);
    kit::DeviceBuffer<unsigned char> scratch(scratch_bytes);
    const bench::Peer peer{"cub", [&] { run_cub(scratch.data()); }};
    bench::poison(bins);
    peer.work();
    require_counts("CUB's");
#endif

    const auto measure = [&](const std::string& step, decltype(histogram)* version) {
        bench::poison(bins);
        suite.measure({name + step,
                       [&] { version(n, bytes.data(), bins.data()); },
                       [&] { require_counts("our"); },
                       {peer},
                       bytes.bytes()});
    };
    measure(", global atomics", launch<global_atomics>);
#ifdef HAVE_RUNGS
    measure(", private bins", launch<rungs::private_bins<unsigned char>>);
    measure(", wide loads", launch<rungs::private_bins<uint4>>);
#endif
    measure("", histogram);
}

}  // namespace

void bench::run(Suite& suite) {
    measure_ladder(suite, "2^28 uniform", uniform_bytes(pattern_length, 1));
    measure_ladder(suite, "2^28 skewed", skewed_bytes(pattern_length, 2));
}
