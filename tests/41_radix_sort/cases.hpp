// Checks any sort on a large array, and times it beside CUB's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <bench/bench.hpp>
#include <kit/buffer.hpp>

// The size of the ladder. It is chosen once, so that the further kernels join the same one.
int ladder_count();

enum class Spread : std::uint8_t {
    random,
    skewed,  // only one bit in 16 is set, so 60% of the digits are 0
};

// bench.cu defines the members, so that only one file has to compile CUB.
class SortCases {
public:
    using Sort = void (*)(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch);

    // The input, the output, the spare keys, CUB's result, CUB's own spare keys, and both sorts' tables.
    static constexpr std::size_t bytes_a_key = 6 * sizeof(unsigned);

    SortCases(int n, Spread spread);

    // `suffix` follows the size in the case's name: empty, or ", STEP".
    void measure(bench::Suite& suite, const std::string& suffix, Sort sort);

private:
    void run_cub();
    void require_same_as_cub() const;

    int n_;
    std::string name_;
    kit::DeviceBuffer<unsigned> in_;
    kit::DeviceBuffer<unsigned> out_;
    kit::DeviceBuffer<unsigned> spare_;
    kit::DeviceBuffer<int> scratch_;
    kit::DeviceBuffer<unsigned> cub_out_;
    kit::DeviceBuffer<std::byte> cub_storage_;
};
