#include "prediction.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <functional>

#include <kit/buffer.hpp>
#include <kit/error.hpp>
#include <kit/graph.hpp>
#include <kit/memory.hpp>
#include <kit/stream.hpp>
#include <kit/timer.hpp>

#include "sequence.hpp"
#include "step.hpp"

constexpr int runs = 5;

static __global__ void do_nothing() {}

static double median_us(const std::function<void()>& work, cudaStream_t stream) {
    return 1000.0 * kit::median_ms(work, runs, stream);
}

// Read plus written, with arrays that are too large for the GPU's cache.
static double copy_bytes_a_us(cudaStream_t stream) {
    const std::size_t size = std::min(std::size_t{256} << 20, kit::free_memory() / 4);
    kit::DeviceBuffer<std::byte> from(size);
    kit::DeviceBuffer<std::byte> to(size);
    CUDA_CHECK(cudaMemsetAsync(from.data(), 1, size, stream));
    const auto copy = [&] {
        CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), size, cudaMemcpyDeviceToDevice, stream));
    };
    return 2.0 * static_cast<double>(size) / median_us(copy, stream);
}

static int count_nodes(const std::function<void()>& work, cudaStream_t stream) {
    cudaGraph_t graph = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work();
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    std::size_t nodes = 0;
    CUDA_CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return static_cast<int>(nodes);
}

void predict_and_measure(const Weights& weights, double bytes, Sampling sampling) {
    const kit::Stream own_stream;
    cudaStream_t stream = own_stream.get();
    const int steps = 4;  // in each run, and one more run warms up
    const Sequence sequence(weights.config, steps * (runs + 1));
    const auto one_step = [&] { launch_step(weights, sequence.state(), sampling, stream); };
    const int kernels = count_nodes(one_step, stream);

    // The three constants, each from an experiment that is not a step.
    const int many = 500;
    const auto empty_kernels = [&] {
        for (int i = 0; i < many; ++i) {
            do_nothing<<<1, 1, 0, stream>>>();
        }
    };
    const kit::Graph empty_graph(stream, empty_kernels);
    const double launch_us = median_us(empty_kernels, stream) / many;
    const double gap_us = median_us([&] { empty_graph.launch(); }, stream) / many;
    const double bytes_a_us = copy_bytes_a_us(stream);

    const double reading_us = bytes / bytes_a_us;
    const double gpu_us = kernels * gap_us + reading_us;
    const double host_us = kernels * launch_us;

    const auto step_us = [&](const std::function<void()>& some_steps) {
        CUDA_CHECK(cudaMemsetAsync(sequence.state().position, 0, sizeof(int), stream));
        return median_us(some_steps, stream) / steps;
    };
    const auto one_by_one = [&] {
        for (int i = 0; i < steps; ++i) {
            one_step();
        }
    };
    const StepGraph graph(capture_step(weights, sequence.state(), sampling, stream), cudaGraphExecDestroy);
    const double one_by_one_us = step_us(one_by_one);
    const double graph_us = step_us([&] { run_steps(graph.get(), steps, stream); });

    std::fprintf(stderr, "\nA step has %d kernels, and reads %.1f MB of weights.\n", kernels, bytes / 1e6);
    std::fprintf(stderr, "A launch takes %.2f us, a gap in a graph %.2f us, and a copy moves %.0f GB/s.\n",
                 launch_us, gap_us, bytes_a_us / 1e3);
    std::fprintf(stderr, "               predicted   measured\n");
    std::fprintf(stderr, "one by one     %6.0f us  %6.0f us\n", std::max(host_us, gpu_us), one_by_one_us);
    std::fprintf(stderr, "as a graph     %6.0f us  %6.0f us\n", gpu_us, graph_us);
    std::fprintf(stderr, "weights alone  %6.0f us, %.0f%% of the graph's time\n", reading_us,
                 100 * reading_us / graph_us);
}
