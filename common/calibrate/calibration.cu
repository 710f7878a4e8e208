// The card's limits, its clock, and what it takes to start a kernel and its blocks.
#include <algorithm>
#include <cmath>
#include <iomanip>

#include "calibration.cuh"

namespace calibrate {
namespace {

__global__ void fill(unsigned* data) {
    data[thread_number()] = scramble(thread_number());
}

__global__ void nothing() {}

__global__ void wait_for(long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

}  // namespace

Calibration::Calibration() {
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
    fill<<<words / block_size, block_size>>>(data());
    wait_for<<<1, 1>>>(200'000'000);  // an idle card takes a moment to raise its clock
    launch_ns_ = 1e6 * timer_.median_ms([] { nothing<<<1, 32>>>(); }, 101);
    constexpr long long ticks = 4'000'000;
    gigahertz_ = ticks / nanoseconds([] { wait_for<<<1, 1>>>(ticks); });

    file_ << "# Written by ./steps calibrate. docs/estimate.md explains how these figures are used.\n"
          << "format = 1\nname = " << card.name << "\n";
    heading("Limits");
    put("architecture", 10 * card.major + card.minor, "90 is sm_90");
    put("sms", card.multiProcessorCount, "streaming multiprocessors");
    put("threads_per_sm", card.maxThreadsPerMultiProcessor, "resident at once");
    put("blocks_per_sm", card.maxBlocksPerMultiProcessor, "resident at once");
    put("registers_per_sm", card.regsPerMultiprocessor, "of 32 bits");
    put("shared_bytes_per_sm", card.sharedMemPerMultiprocessor, "for all of its blocks");
    put("reserved_shared_bytes", card.reservedSharedMemPerBlock, "what the system adds to each block's");
    put("l2_bytes", card.l2CacheSize, "the cache that all SMs share");
    put("memory_bytes", card.totalGlobalMem, "the card's own memory");
    put("gigahertz", gigahertz_, "cycles in a nanosecond");
    heading("Starting");
    put("launch_ns", launch_ns_, "an empty kernel, between two events");
}

void Calibration::heading(const std::string& text) {
    file_ << "\n# " << text << "\n";
}

void Calibration::put(const std::string& key, double value, const std::string& meaning) {
    std::ostringstream entry;
    entry << key << " = " << std::setprecision(value == std::floor(value) || value >= 1e4 ? 12 : 4) << value;
    file_ << std::left << std::setw(40) << entry.str() << " # " << meaning << "\n";
}

double Calibration::nanoseconds(const Work& work) {
    return 1e6 * timer_.median_ms(work, 5) - launch_ns_;
}

unsigned Calibration::cached_words() const {
    unsigned count = 1;
    while (2 * count * sizeof(unsigned) <= card.l2CacheSize / 4U) {
        count *= 2;
    }
    return count;
}

void measure_blocks(Calibration& run) {
    constexpr int turns = 2000;
    const int blocks = turns * run.card.multiProcessorCount;
    run.put("block_start_cycles", run.cycles([&] { nothing<<<blocks, 32>>>(); }) / turns,
            "an SM gets a new block this often at best");
    run.put("warp_start_cycles", run.cycles([&] { nothing<<<blocks, 512>>>(); }) / turns / 16,
            "and a new warp this often");

    // With this much shared memory an SM holds one block, so the next must wait for it.
    const int bytes = static_cast<int>(run.card.sharedMemPerBlockOptin);
    CUDA_CHECK(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    run.put("block_latency", run.cycles([&] { nothing<<<blocks, 32, bytes>>>(); }) / turns,
            "cycles for which an empty block of one warp holds its place");
    run.put("large_block_latency", run.cycles([&] { nothing<<<blocks, 1024, bytes>>>(); }) / turns,
            "the same for 32 warps");
}

}  // namespace calibrate
