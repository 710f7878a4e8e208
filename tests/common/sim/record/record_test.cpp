#include <check/catch.hpp>
#include <sim/busiest_block.hpp>
#include <sim/record.hpp>
#include <sim/reverse.hpp>

#include "kernels.hpp"

namespace {

constexpr int n = 4096;
constexpr std::size_t bytes = n * sizeof(float);

// Managed memory, with a record that starts after it was allocated.
struct Floats {
    Floats() {
        cudaMallocManaged(&data, bytes);
        sim::clear_record();
    }
    Floats(const Floats&) = delete;
    Floats& operator=(const Floats&) = delete;
    ~Floats() { cudaFree(data); }

    float* data = nullptr;
};

}  // namespace

TEST_CASE("a launch is recorded with its name, shape and line") {
    const Floats floats;
    fill_every(1, 100, floats.data);
    const sim::Operation launch = sim::record().launches().at(0);
    CHECK(launch.name == "fill_kernel");
    CHECK(launch.grid.x == 2);
    CHECK(launch.block.x == 64);
    CHECK(launch.storing_threads == 100);
    CHECK(launch.most_stores_by_thread == 1);
    CHECK(sim::issued_at(launch).line == 22);
    CHECK(sim::counts_by_line(launch).at(0).where.line == 6);
    CHECK(sim::record().calls.at("cudaLaunchKernel") == 1);
}

TEST_CASE("a launch can be cut short after its first blocks, and keeps its shape") {
    const Floats floats;
    sim::run_first_blocks(2);
    fill_every(1, 1000, floats.data);
    sim::run_first_blocks(0);
    fill_every(1, 1000, floats.data);
    const auto launches = sim::record().launches();
    CHECK(launches.at(0).grid.x == 16);
    CHECK(launches.at(0).storing_threads == 128);
    CHECK(launches.at(1).storing_threads == 1000);
}

TEST_CASE("in reverse, atomics serve the last block, warp and lane first") {
    constexpr int blocks = 3;
    constexpr int threads = 70;
    constexpr int all = blocks * threads;
    int* turns = nullptr;
    cudaMallocManaged(&turns, (all + 1) * sizeof(int));
    for (const bool reversed : {true, false}) {
        turns[all] = 0;
        sim::run_in_reverse(reversed);
        take_turns(blocks, threads, turns + all, turns);
        cudaDeviceSynchronize();
        for (int i = 0; i < all; ++i) {
            CHECK(turns[i] == (reversed ? all - 1 - i : i));
        }
    }
    cudaFree(turns);
}

TEST_CASE("each launch has its own busiest block") {
    const Floats floats;
    fill_every(1, 3 * 64 + 1, floats.data);
    fill_every(1, 5, floats.data);
    const auto launches = sim::record().launches();
    CHECK(launches.at(0).counts.global_stores.requests == 7);
    CHECK(sim::most_requests_by_block(launches.at(0)) == 2);
    CHECK(sim::most_requests_by_block(launches.at(1)) == 1);
}

TEST_CASE("a stride costs sectors") {
    const Floats floats;
    const int stride = GENERATE(1, 2, 8, 16);
    fill_every(stride, n, floats.data);
    const sim::Traffic stores = sim::record().launches().at(0).counts.global_stores;
    CHECK(stores.requests == static_cast<unsigned>(n / stride / 32));
    CHECK(stores.sectors / stores.requests == static_cast<unsigned>(std::min(4 * stride, 32)));
}

TEST_CASE("a column of a shared tile lies in one bank until the rows are padded") {
    const Floats floats;
    fill_columns(32, floats.data);
    fill_columns(33, floats.data);
    const auto launches = sim::record().launches();
    CHECK(launches.at(0).counts.shared_stores.conflicts == 31);
    CHECK(launches.at(1).counts.shared_stores.conflicts == 0);
    CHECK(launches.at(0).counts.shared_loads.conflicts == 0);
    CHECK(launches.at(0).barriers == 1);
    CHECK(launches.at(0).shared_bytes == sizeof(float) * 32 * 33);
}

TEST_CASE("managed pages move to the side that touches them") {
    const Floats floats;
    fill_on_host(n, floats.data);
    CHECK(sim::record().migration.to_host_bytes == 0);
    const bool prefetched = GENERATE(false, true);
    if (prefetched) {
        cudaMemPrefetchAsync(floats.data, bytes, {cudaMemLocationTypeDevice, 0}, 0);
    }
    fill_every(1, n, floats.data);
    CHECK_FALSE(sim::host_has_waited());
    cudaDeviceSynchronize();
    CHECK(sim::host_has_waited());
    CHECK(sum_on_host(n / 2, floats.data) == 2048);

    const sim::Migration moved = sim::record().migration;
    CHECK(moved.to_device_bytes == bytes);
    CHECK(moved.device_faults == (prefetched ? 0U : 4U));
    CHECK(moved.to_host_bytes == bytes / 2);
}

TEST_CASE("two streams are ordered only by an event or by the default stream") {
    const Floats floats;
    cudaStream_t first = nullptr;
    cudaStream_t second = nullptr;
    cudaEvent_t done = nullptr;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&done);
    fill_every(1, 64, floats.data, first);
    cudaEventRecord(done, first);
    fill_every(1, 64, floats.data + 64, second);
    cudaStreamWaitEvent(second, done);
    fill_every(1, 64, floats.data + 128, second);
    fill_every(1, n, floats.data);

    const auto launches = sim::record().launches();
    CHECK_FALSE(sim::ordered(launches.at(0), launches.at(1)));
    CHECK(sim::ordered(launches.at(0), launches.at(2)));
    CHECK(sim::ordered(launches.at(2), launches.at(3)));
}

TEST_CASE("a test can script the clock") {
    const Floats floats;
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    sim::script_launch_times({100, 2});
    fill_every(1, 64, floats.data);
    cudaEventRecord(start);
    fill_every(1, 64, floats.data);
    fill_every(1, 64, floats.data);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    sim::script_launch_times({});
    CHECK(milliseconds == 4);
}

TEST_CASE("a test can make one call fail") {
    sim::fail_call("cudaDeviceSynchronize", 2, cudaErrorUnknown);
    CHECK(cudaDeviceSynchronize() == cudaSuccess);
    CHECK(cudaDeviceSynchronize() == cudaErrorUnknown);
    CHECK(cudaDeviceSynchronize() == cudaSuccess);
    CHECK(cudaGetLastError() == cudaErrorUnknown);
    CHECK(cudaGetLastError() == cudaSuccess);
}
