// Times work on an idle card with a cold cache, as the benchmarks do.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/timer.hpp>

namespace kit {

class ColdTimer {
public:
    ColdTimer() : filler_(2 * l2_bytes()) {}

    // The median of `runs` times in milliseconds, after one run to warm up. work() uses the default stream.
    float median_ms(const std::function<void()>& work, int runs) {
        work();
        std::vector<float> times(std::max(runs, 1));
        for (float& time : times) {
            // This pushes everything out of the L2 cache, and keeps the card busy while the host launches.
            CUDA_CHECK(cudaMemsetAsync(filler_.data(), 1, filler_.bytes()));
            CUDA_CHECK(cudaEventRecord(start_.get()));
            work();
            CUDA_CHECK(cudaEventRecord(stop_.get()));
            CUDA_CHECK(cudaGetLastError());
            CUDA_CHECK(cudaEventSynchronize(stop_.get()));
            CUDA_CHECK(cudaEventElapsedTime(&time, start_.get(), stop_.get()));
        }
        std::sort(times.begin(), times.end());
        return times[times.size() / 2];
    }

private:
    static std::size_t l2_bytes() {
        int bytes = 0;
        CUDA_CHECK(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, detail::current_device()));
        return bytes;
    }

    DeviceBuffer<std::byte> filler_;
    Event start_;
    Event stop_;
};

}  // namespace kit
