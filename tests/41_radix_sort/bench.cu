#include <cub/device/device_radix_sort.cuh>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/ceil_div.hpp>

#include "cases.hpp"
#include "sort.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

namespace {

constexpr int threads = 256;

// SplitMix64. A repeated pattern would not do here: it has too few different keys.
__device__ unsigned random_bits(std::uint64_t index) {
    std::uint64_t x = (index + 1) * 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27U)) * 0x94D049BB133111EB;
    return static_cast<unsigned>(x >> 32U);
}

// A bit of a key is set if it is set in each of `draws` random words.
__global__ void make_keys(int n, int draws, unsigned* keys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        unsigned key = 0xffffffff;
        for (int draw = 0; draw < draws; ++draw) {
            key &= random_bits(static_cast<std::uint64_t>(i) * draws + draw);
        }
        keys[i] = key;
    }
}

__global__ void find_difference(int n, const unsigned* ours, const unsigned* cubs, int* first_wrong) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && ours[i] != cubs[i]) {
        atomicMin(first_wrong, i);
    }
}

}  // namespace

int ladder_count() {
    static const int count = bench::fitting_count(1 << 26, SortCases::bytes_a_key);
    return count;
}

SortCases::SortCases(int n, Spread spread)
    : n_(n),
      name_(bench::count_label(n) + (spread == Spread::skewed ? " skewed" : "")),
      in_(n),
      out_(n),
      spare_(n),
      scratch_(sort_scratch_ints(n)),
      cub_out_(n) {
    make_keys<<<kit::ceil_div(n, threads), threads>>>(n, spread == Spread::skewed ? 4 : 1, in_.data());
    CUDA_CHECK(cudaGetLastError());
    std::size_t bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortKeys(nullptr, bytes, in_.data(), cub_out_.data(), n));
    cub_storage_ = kit::DeviceBuffer<std::byte>(bytes);
    run_cub();
}

void SortCases::measure(bench::Suite& suite, const std::string& suffix, Sort sort) {
    bench::poison(out_);
    suite.measure({name_ + suffix,
                   [&] { sort(n_, in_.data(), out_.data(), spare_.data(), scratch_.data()); },
                   [&] { require_same_as_cub(); },
                   {{"cub", [&] { run_cub(); }}},
                   in_.bytes() + out_.bytes()});
}

void SortCases::run_cub() {
    std::size_t bytes = cub_storage_.bytes();
    CUDA_CHECK(cub::DeviceRadixSort::SortKeys(cub_storage_.data(), bytes, in_.data(), cub_out_.data(), n_));
}

void SortCases::require_same_as_cub() const {
    kit::DeviceBuffer<int> first_wrong(std::vector<int>{n_});
    find_difference<<<kit::ceil_div(n_, threads), threads>>>(n_, out_.data(), cub_out_.data(),
                                                             first_wrong.data());
    CUDA_CHECK(cudaGetLastError());
    if (const int i = first_wrong.to_host()[0]; i != n_) {
        throw std::runtime_error("wrong result at element " + std::to_string(i));
    }
}

void bench::run(Suite& suite) {
    {
        SortCases random(ladder_count(), Spread::random);
#ifdef HAVE_RUNGS
        random.measure(suite, ", straight to out", rungs::sort_straight_to_out);
#endif
        random.measure(suite, "", radix_sort);
    }
    SortCases(ladder_count(), Spread::skewed).measure(suite, "", radix_sort);
}
