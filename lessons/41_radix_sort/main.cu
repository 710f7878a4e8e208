// Shows a few keys after each pass, and then sorts many.

#include <algorithm>
#include <cstdio>
#include <random>
#include <utility>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "sort.hpp"

static void print_keys(const std::vector<unsigned>& keys) {
    for (const unsigned key : keys) {
        std::printf(" %04x", key);
    }
    std::printf("\n");
}

// In hexadecimal, a digit of 8 bits is two characters. These keys have two digits.
static void show_passes() {
    const std::vector<unsigned> keys{0x3007, 0x1042, 0x3001, 0x2042, 0x1007, 0x2001};
    const int n = static_cast<int>(keys.size());
    kit::DeviceBuffer<unsigned> in(keys);
    kit::DeviceBuffer<unsigned> out(keys);
    kit::DeviceBuffer<int> scratch(sort_scratch_ints(n));
    std::printf("at first:  ");
    print_keys(keys);
    for (const int digit : {0, 1}) {
        sort_by_digit(n, digit * digit_bits, in.data(), out.data(), scratch.data());
        CUDA_CHECK(cudaGetLastError());
        std::printf("by digit %d:", digit);
        print_keys(out.to_host());
        std::swap(in, out);
    }
}

static bool try_sort(int n) {
    // Shuffling sorted keys is much quicker for the CPU than sorting shuffled ones.
    std::mt19937 random(1);
    std::vector<unsigned> expected(n);
    const unsigned gap = 0xffffffff / n;
    for (int i = 0; i < n; ++i) {
        expected[i] = i * gap + static_cast<unsigned>(random() % gap);
    }
    std::vector<unsigned> keys = expected;
    std::shuffle(keys.begin(), keys.end(), random);

    const kit::DeviceBuffer<unsigned> in(keys);
    kit::DeviceBuffer<unsigned> out(n);
    kit::DeviceBuffer<unsigned> spare(n);
    kit::DeviceBuffer<int> scratch(sort_scratch_ints(n));
    CUDA_CHECK(cudaMemset(out.data(), 0xFF, out.bytes()));
    std::printf("%d keys\n", n);
    return kit::try_kernel(
        "sort", {static_cast<double>(in.bytes() + out.bytes())},
        [&] { radix_sort(n, in.data(), out.data(), spare.data(), scratch.data()); },
        [&] { return out.to_host() == expected; });
}

int main() {
    return kit::run([] {
        show_passes();
        return try_sort(kit::problem_size(1 << 24, 20'000)) ? 0 : 1;
    });
}
