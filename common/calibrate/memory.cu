// The rates and latencies of the card's memory and of its L2 cache.
#include <algorithm>

#include "calibration.cuh"

namespace calibrate {
namespace {

constexpr int each = 4;  // accesses of a thread that are in flight together

// Which element the nth access goes to. `mask` keeps it within a power of two of elements.
struct Pattern {
    unsigned mask;
    unsigned stride;  // 0 is at random

    __device__ unsigned operator()(unsigned n) const {
        return (stride == 0 ? scramble(n) : n * stride) & mask;
    }
};

__device__ unsigned access_number(int turn, int i) {
    return ((turn * gridDim.x + blockIdx.x) * each + i) * blockDim.x + threadIdx.x;
}

__device__ unsigned fold(unsigned word) {
    return word;
}

__device__ unsigned fold(uint4 words) {
    return words.x ^ words.y ^ words.z ^ words.w;
}

// __ldcg goes past the L1 cache.
template <typename T>
__global__ void read(unsigned* data, Pattern pattern, int turns) {
    unsigned sum = 0;
    for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
        for (int i = 0; i < each; ++i) {
            sum += fold(__ldcg(reinterpret_cast<const T*>(data) + pattern(access_number(turn, i))));
        }
    }
    keep(sum, data);
}

template <typename T>
__global__ void write(unsigned* data, Pattern pattern, int turns) {
    const T value{scramble(thread_number())};
    for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
        for (int i = 0; i < each; ++i) {
            reinterpret_cast<T*>(data)[pattern(access_number(turn, i))] = value;
        }
    }
}

__global__ void copy(const uint4* from, uint4* to) {
    to[thread_number()] = from[thread_number()];
}

// Each load's address depends on the one before, for all that the compiler knows of `zero`.
template <typename T>
__global__ void chase(unsigned* data, Pattern pattern, int turns, unsigned zero, bool in_step) {
    unsigned n = thread_number();
    for (int turn = 0; turn < turns; ++turn) {
        n += gridDim.x * blockDim.x + (fold(__ldcg(reinterpret_cast<const T*>(data) + pattern(n))) & zero);
        if (in_step) {
            __syncthreads();
        }
    }
    keep(n, data);
}

__global__ void read_lines(unsigned* data, unsigned lines) {
    unsigned sum = 0;
#pragma unroll
    for (int i = 0; i < each; ++i) {
        const unsigned n = access_number(0, i);
        sum +=
            fold(__ldcg(reinterpret_cast<const uint4*>(data) + __umulhi(scramble(n / 8), lines) * 8 + n % 8));
    }
    keep(sum, data);
}

// A large L2 cache comes in parts, which hold copies of the same data. So less stays in it than its size
// says.
double kept_bytes(Calibration& run) {
    const unsigned eighth = run.card.l2CacheSize / 8;
    const auto time = [&](unsigned bytes) {
        return run.nanoseconds([&] { read_lines<<<1 << 17, block_size>>>(run.data(), bytes / 128); });
    };
    const double halfway = (time(2 * eighth) + time(Calibration::words)) / 2;
    unsigned eighths = 2;
    while (eighths < 8 && time((eighths + 1) * eighth) < halfway) {
        ++eighths;
    }
    return eighths * eighth;
}

using Kernel = void (*)(unsigned*, Pattern, int);

// Accesses in a nanosecond, by the whole card.
double rate(Calibration& run, Kernel kernel, Pattern pattern, unsigned accesses) {
    constexpr int turns = 2;
    const unsigned blocks = accesses / (turns * each * block_size);
    return accesses / run.nanoseconds([&] { kernel<<<blocks, block_size>>>(run.data(), pattern, turns); });
}

// Cycles for each access, where a single SM works.
double lone_cycles(Calibration& run, Kernel kernel, Pattern pattern) {
    constexpr int turns = 512;
    return run.cycles([&] { kernel<<<1, 1024>>>(run.data(), pattern, turns); }) / (turns * each * 1024);
}

void measure_dram(Calibration& run) {
    constexpr unsigned words = Calibration::words;
    constexpr unsigned quads = words / 4;
    run.heading("Memory, in GB/s, which is bytes in a nanosecond");
    const double read_rate = 16 * rate(run, read<uint4>, {quads - 1, 1}, quads);
    run.put("read_rate", read_rate, "reading in order");
    auto* halves = reinterpret_cast<uint4*>(run.data());
    run.put("copy_rate", 16.0 * quads / run.nanoseconds([&] {
        copy<<<quads / 2 / block_size, block_size>>>(halves, halves + quads / 2);
    }),
            "reading and writing alike");
    run.put("write_rate", 16 * rate(run, write<uint4>, {quads - 1, 1}, quads), "writing in order");
    run.put("cold_read_rate", 16 * rate(run, read<uint4>, {quads - 1, 1}, run.card.l2CacheSize / 16),
            "reading as much as the L2 cache holds, which must first write out what it has");
    run.put("half_read_rate", 32 * rate(run, read<unsigned>, {words - 1, 16}, words / 16),
            "reading every second sector of 32 bytes");
    run.put("quarter_read_rate", 32 * rate(run, read<unsigned>, {words - 1, 32}, words / 32),
            "reading every fourth sector");
    run.put("scattered_read_rate", 32 * rate(run, read<unsigned>, {words - 1, 0}, words / 32),
            "reading sectors at random");
    run.put("partial_write_rate", 32 * rate(run, write<unsigned>, {words - 1, 8}, words / 8),
            "sectors in order, of which only a part is written");
    run.put("scattered_write_rate", 32 * rate(run, write<unsigned>, {words - 1, 0}, words / 32),
            "such sectors at random");

    run.heading("Waiting for a load, in cycles");
    constexpr int turns = 2000;
    const auto wait = [&](int threads, Pattern pattern, int count) {
        return run.cycles([&] {
            chase<unsigned><<<1, threads>>>(run.data(), pattern, count, 0, threads > 32);
        }) / count;
    };
    const double latency = wait(32, {words - 1, 1}, turns);
    run.put("memory_latency", latency, "a warp that reads 128 bytes from memory");
    run.put("block_memory_latency", wait(block_size, {words - 1, 1}, turns), "the last of 8 such warps");
    run.put("scattered_memory_latency", wait(32, {words - 1, 0}, turns),
            "a warp that reads 32 sectors at random");
    run.put("l2_latency", wait(32, {4095, 1}, 10 * turns), "128 bytes from the L2 cache");
    run.put("scattered_l2_latency", wait(32, {4095, 0}, 10 * turns), "32 sectors from the L2 cache");

    // Little's law gives the loads in flight that would just keep memory busy, if nothing ever queued.
    const double latency_ns = run.nanoseconds([&] {
        chase<uint4><<<1, 32>>>(run.data(), {quads - 1, 1}, turns, 0, false);
    }) / turns;
    const int blocks = std::max(1, static_cast<int>(read_rate * latency_ns / (64 * 16)));
    const int rounds = quads / (blocks * 64);
    const double taken =
        run.nanoseconds([&] { chase<uint4><<<blocks, 64>>>(run.data(), {quads - 1, 1}, rounds, 0, false); });
    run.put("knee", taken / (rounds * latency_ns),
            "where latency and rate each allow a time of 1, it takes this");
}

void measure_l2(Calibration& run) {
    const unsigned words = run.cached_words();
    const unsigned quads = words / 4;
    constexpr unsigned accesses = 1U << 27;
    run.heading("The L2 cache, in GB/s");
    run.put("l2_kept_bytes", kept_bytes(run),
            "the most data that all SMs read again nearer to its rate than to memory's");
    run.put("l2_read_rate", 16 * rate(run, read<uint4>, {quads - 1, 1}, accesses), "reading in order");
    run.put("l2_write_rate", 16 * rate(run, write<uint4>, {quads - 1, 1}, accesses), "writing in order");
    run.put("l2_scattered_read_rate", 32 * rate(run, read<unsigned>, {words - 1, 0}, accesses / 2),
            "reading sectors at random");
    run.put("l2_scattered_write_rate", 32 * rate(run, write<unsigned>, {words - 1, 0}, accesses / 2),
            "writing into sectors at random");
    run.put("l2_partial_write_rate", 32 * rate(run, write<unsigned>, {words - 1, 8}, accesses / 2),
            "writing into sectors in order");

    run.heading("Between one SM and the L2 cache, in cycles for a sector");
    run.put("sm_read_cycles", 2 * lone_cycles(run, read<uint4>, {quads / 8 - 1, 1}), "reading in order");
    run.put("sm_write_cycles", 2 * lone_cycles(run, write<uint4>, {quads / 8 - 1, 1}), "writing in order");
    run.put("sm_scattered_read_cycles", lone_cycles(run, read<unsigned>, {words / 8 - 1, 0}),
            "reading at random");
    run.put("sm_scattered_write_cycles", lone_cycles(run, write<unsigned>, {words / 8 - 1, 0}),
            "writing at random");
}

}  // namespace

void measure_memory(Calibration& run) {
    measure_dram(run);
    measure_l2(run);
}

}  // namespace calibrate
