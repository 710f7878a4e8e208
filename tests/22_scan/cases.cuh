// Checks any scan on a large array, and times it beside CUB's.
#pragma once

#include <cub/device/device_scan.cuh>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/device.hpp>
#include <kit/random.hpp>

#include "scan.hpp"

// The size of the ladder. It is chosen once, so that the further kernels join the same one.
inline int ladder_count() {
    static const int count = bench::fitting_count(1 << 28, 4 * sizeof(int));  // in, out, and two for doubling
    return count;
}

// Each file that includes this has its own kernel, and so its own class.
namespace {

// An array is the scan of another if it starts at 0, and each element is the one before plus its input.
__global__ void find_wrong_sum(int n, const int* in, const int* out, int* first_wrong) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && out[i] != (i > 0 ? static_cast<long long>(out[i - 1]) + in[i - 1] : 0)) {
        atomicMin(first_wrong, i);
    }
}

class ScanCases {
public:
    explicit ScanCases(int n)
        : n_(n),
          in_(bench::repeating(kit::random_ints(bench::pattern_length, 1, -7, 8), n)),
          out_(n),
          scratch_(scratch_ints(n)) {
#ifndef BENCH_ESTIMATE
        std::size_t bytes = 0;
        CUDA_CHECK(cub::DeviceScan::ExclusiveSum(nullptr, bytes, in_.data(), out_.data(), n));
        cub_storage_ = kit::DeviceBuffer<std::byte>(bytes);
        bench::poison(out_);
        run_cub();
        require_solved();  // a peer that did less work would be no peer
#endif
    }

    // `suffix` follows the size in the case's name: empty, or ", STEP".
    template <typename Scan>
    void measure(bench::Suite& suite, const std::string& suffix, Scan scan) {
        bench::poison(out_);
        suite.measure({bench::count_label(n_) + suffix,
                       [&] { scan(n_, in_.data(), out_.data(), scratch_.data()); },
                       [&] { require_solved(); },
                       {{"cub", [&] { run_cub(); }}},
                       in_.bytes() + out_.bytes()});
    }

private:
    void run_cub() {
#ifndef BENCH_ESTIMATE
        std::size_t bytes = cub_storage_.bytes();
        CUDA_CHECK(cub::DeviceScan::ExclusiveSum(cub_storage_.data(), bytes, in_.data(), out_.data(), n_));
#endif
    }

    void require_solved() const {
        kit::DeviceBuffer<int> first_wrong(std::vector<int>{n_});
        find_wrong_sum<<<kit::ceil_div(n_, 256), 256>>>(n_, in_.data(), out_.data(), first_wrong.data());
        CUDA_CHECK(cudaGetLastError());
        if (const int i = first_wrong.to_host()[0]; i != n_) {
            throw std::runtime_error("wrong result at element " + std::to_string(i));
        }
    }

    int n_;
    kit::DeviceBuffer<int> in_;
    kit::DeviceBuffer<int> out_;
    kit::DeviceBuffer<int> scratch_;
    kit::DeviceBuffer<std::byte> cub_storage_;
};

}  // namespace
