// The benchmark's problem, with and without the mask, beside two of PyTorch's backends.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/torch.hpp>
#include <kit/buffer.hpp>
#include <kit/halves.hpp>

#include "attention.hpp"
#include "plain_attention.hpp"
#include "reference.hpp"

class AttentionCases {
public:
    static constexpr AttentionShape shape{4, 16, 4096, 128};

    // One for the whole program, since PyTorch takes seconds to start. It is never destroyed: by then CUDA
    // would have shut down.
    static AttentionCases& shared() {
        static AttentionCases& cases = *new AttentionCases;
        return cases;
    }

    // Checks and times `version`, which is called as attention() is. The cases are "4x16x4096x128, STEP" and
    // "4x16x4096x128 causal, STEP", with no step for the lesson's own kernel.
    template <typename Version>
    void measure(bench::Suite& suite, const std::string& step, Version&& version) {
        for (const Problem& problem : problems_) {
            bench::poison(out_);
            bench::Case subject{
                problem.name + (step.empty() ? "" : ", " + step),
                [&] { version(shape, problem.mask, q_.data(), k_.data(), v_.data(), out_.data(), nullptr); },
                [&] { bench::require_repeating(out_.data(), count, problem.expected, attention_tolerance); },
                problem.peers,
                4 * out_.bytes(),
                attention_flops(shape, problem.mask)};
            subject.flushes = bench::Torch::flushes;
            subject.precision = "fp16";
            suite.measure(subject);
        }
    }

private:
    struct Problem {
        std::string name;
        Mask mask;
        std::vector<double> expected = {};
        std::vector<bench::Peer> peers = {};
    };

    static constexpr std::size_t count =
        static_cast<std::size_t>(shape.batch) * shape.heads * shape.length * shape.size;

    // Three different heads repeat, so that a block which takes the wrong head gets wrong values.
    AttentionCases() {
        const AttentionInputs pattern = random_inputs({1, 3, shape.length, shape.size}, 1);
        q_ = bench::repeating(kit::to_halves(pattern.q), count);
        k_ = bench::repeating(kit::to_halves(pattern.k), count);
        v_ = bench::repeating(kit::to_halves(pattern.v), count);
#ifndef BENCH_ESTIMATE
        for (Problem& problem : problems_) {
            problem.expected = solve(pattern, problem.mask);
        }
#endif
        find_peers();
    }

    // A sample of the plain kernel's result is held to the reference. That result then vouches for all of
    // ours.
    std::vector<double> solve(const AttentionInputs& pattern, Mask mask) const {
        kit::DeviceBuffer<__half> out(pattern.q.size());
        plain_attention(pattern.shape, mask, q_.data(), k_.data(), v_.data(), out.data());
        const std::vector<__half> halves = out.to_host();
        if (!sample_is_right(pattern, mask, halves)) {
            throw std::runtime_error("plain_attention gives a wrong result");
        }
        const std::vector<float> floats = kit::to_floats(halves);
        return {floats.begin(), floats.end()};
    }

    void find_peers() {
        if (!torch_.missing().empty()) {
            std::cerr << "note: going on without PyTorch (" << torch_.missing() << ")\n";
            for (Problem& problem : problems_) {
                problem.peers = {bench::copy_peer(4 * out_.bytes())};
            }
            return;
        }
        const std::string setup = R"(
from torch.nn.attention import SDPBackend, sdpa_kernel
def attend(backend, causal):
    with sdpa_kernel(backend):
        return F.scaled_dot_product_attention(q, k, v, is_causal=causal)
)";
        const std::vector<std::int64_t> sizes{shape.batch, shape.heads, shape.length, shape.size};
        const std::vector<bench::Peer> peers =
            torch_.peers({{"q", sizes, "float16"}, {"k", sizes, "float16"}, {"v", sizes, "float16"}},
                         {{"flash", "attend(SDPBackend.FLASH_ATTENTION, False)", setup},
                          {"cudnn", "attend(SDPBackend.CUDNN_ATTENTION, False)", setup},
                          {"flash", "attend(SDPBackend.FLASH_ATTENTION, True)", setup},
                          {"cudnn", "attend(SDPBackend.CUDNN_ATTENTION, True)", setup}});
        problems_[0].peers = {peers[0], peers[1]};
        problems_[1].peers = {peers[2], peers[3]};
    }

    bench::Torch torch_;
    kit::DeviceBuffer<__half> q_;
    kit::DeviceBuffer<__half> k_;
    kit::DeviceBuffer<__half> v_;
    kit::DeviceBuffer<__half> out_{count};
    std::vector<Problem> problems_{{"4x16x4096x128", Mask::none}, {"4x16x4096x128 causal", Mask::causal}};
};
