#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <bench/torch.hpp>

#include "rmsnorm.hpp"
#include "rmsnorm_reference.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

constexpr int cols = 4096;

void bench::run(Suite& suite) {
    const Torch torch;  // first, so that the memory of PyTorch's process is not counted as free
    // We and PyTorch each hold three matrices, and the copy four.
    const int rows = fitting_count(65536, 10 * sizeof(bf16) * cols);
    // A prime number of different rows, so that a block which takes the wrong row gets wrong values.
    const NormInput pattern(251, cols, 1);
    const auto x = repeating(pattern.x, std::size_t{cols} * rows);
    const kit::DeviceBuffer<bf16> weight(pattern.weight);
    kit::DeviceBuffer<bf16> residual(x.size());
    kit::DeviceBuffer<bf16> out(x.size());
    const std::size_t bytes = 4 * x.bytes();

    const std::vector<double> expected_residual = reference_residual(pattern);
    const std::vector<double> expected_out = reference_rmsnorm(pattern);
    const auto check = [&] {
        require_repeating(residual.data(), residual.size(), expected_residual);
        require_repeating(out.data(), out.size(), expected_out, rmsnorm_tolerance);
    };
    std::vector<Peer> peers{copy_peer(bytes)};
    const auto measure = [&](const std::string& step, const Work& work) {
        fill_repeating(residual.data(), residual.bytes(), pattern.residual.data(),
                       pattern.residual.size() * sizeof(bf16));
        poison(out);
        Case subject{shape_label(rows, cols) + step, work, check, peers, bytes};
        subject.flushes = Torch::flushes;
        suite.measure(subject);
    };
#ifdef HAVE_RUNGS
    static_assert(rungs::cols == cols);
    measure(", two kernels", [&] {
        rungs::two_kernels(rows, x.data(), residual.data(), weight.data(), pattern.epsilon, out.data());
    });
    measure(", one kernel", [&] {
        rungs::one_kernel(rows, x.data(), residual.data(), weight.data(), pattern.epsilon, out.data());
    });
#endif
    if (torch.missing().empty()) {
        peers.push_back(
            torch.peers({{"x", {rows, cols}, "bfloat16"},
                         {"residual", {rows, cols}, "bfloat16"},
                         {"weight", {cols}, "bfloat16"}},
                        {{"torch", "F.rms_norm(residual.add_(x), weight.shape, weight, 1e-5)"}})[0]);
    } else {
        std::cerr << "note: going on without PyTorch (" << torch.missing() << ")\n";
    }
    measure("", [&] {
        add_rmsnorm(rows, cols, x.data(), residual.data(), weight.data(), pattern.epsilon, out.data());
    });
}
