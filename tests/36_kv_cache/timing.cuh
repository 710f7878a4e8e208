// A long cache on the card, which the benchmark's cases attend to.
#pragma once

#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <bench/torch.hpp>
#include <kit/ceil_div.hpp>

#include "kv_cache.hpp"
#include "reference.hpp"

// Which of PyTorch's ways is the fastest depends on the card and the size, so the peer tries them all. A
// group can be given as heads that share their keys, or as several queries of one head.
inline const char* const fastest_attention = R"(
import warnings
from torch.nn.attention import SDPBackend, sdpa_kernel
warnings.simplefilter("ignore")  # a backend warns before it refuses

def attention(backend, queries):
    with sdpa_kernel(backend):
        return F.scaled_dot_product_attention(queries, k, v, enable_gqa=queries.size(1) != k.size(1))

def milliseconds(work):
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    work()
    start.record()
    for _ in range(20):
        work()
    stop.record()
    stop.synchronize()
    return start.elapsed_time(stop)

folded = q.view(1, k.size(1), -1, k.size(3))
ways = [(backend, queries) for backend in (SDPBackend.FLASH_ATTENTION, SDPBackend.CUDNN_ATTENTION)
        for queries in (q, folded)]
replays = []
for way in ways:
    try:
        replays.append(graphed(lambda: attention(*way)))
    except RuntimeError:
        pass  # not on this card
replay = min(replays or [graphed(lambda: attention(SDPBackend.MATH, folded))], key=milliseconds)
)";

// The reference takes the CPU too long at this size, so these two are the formula in double precision, on the
// card. The scores are too small to overflow.
static __global__ void exact_weights(Heads heads, int length, const __nv_bfloat16* q, KvCache cache,
                                     double* weights) {
    const size_t place = blockIdx.x * blockDim.x + threadIdx.x;
    const size_t key_head = blockIdx.y / (heads.queries / heads.keys);
    if (place >= static_cast<size_t>(length)) {
        return;
    }
    double score = 0;
    for (int i = 0; i < heads.size; ++i) {
        score += static_cast<double>(__bfloat162float(q[blockIdx.y * heads.size + i])) *
                 __bfloat162float(cache.keys[(key_head * cache.capacity + place) * heads.size + i]);
    }
    weights[place * heads.queries + blockIdx.y] = exp(score / sqrt(static_cast<double>(heads.size)));
}

static __global__ void exact_average(Heads heads, int length, const double* weights, KvCache cache,
                                     double* out) {
    const size_t key_head = blockIdx.x / (heads.queries / heads.keys);
    double sum = 0;
    double total = 0;
    for (size_t place = 0; place < static_cast<size_t>(length); ++place) {
        const double weight = weights[place * heads.queries + blockIdx.x];
        sum += weight *
               __bfloat162float(cache.values[(key_head * cache.capacity + place) * heads.size + threadIdx.x]);
        total += weight;
    }
    out[blockIdx.x * heads.size + threadIdx.x] = sum / total;
}

class LongCache {
public:
    using Attend = decltype(&attend);
    using ScratchFloats = decltype(&attend_scratch_floats);

    // Takes the place of any earlier one. Without PyTorch, the peer is a copy of as many bytes.
    LongCache(Heads heads, int length, int capacity)
        : heads_(heads),
          q_(kit::to_bfloats(random_exact(static_cast<std::size_t>(heads.queries) * heads.size, 1, 12))),
          keys_(random_array(2, capacity)),
          values_(random_array(3, capacity)),
          cache_{keys_.data(), values_.data(), capacity},
          position_(std::vector<int>{length - 1}),
          bytes_(2 * sizeof(__nv_bfloat16) * heads.keys * heads.size * length) {
#ifndef BENCH_ESTIMATE
        kit::DeviceBuffer<double> weights(static_cast<std::size_t>(heads.queries) * length);
        kit::DeviceBuffer<double> exact(q_.size());
        exact_weights<<<dim3(kit::ceil_div(length, 128), heads.queries), 128>>>(heads, length, q_.data(),
                                                                                cache_, weights.data());
        exact_average<<<heads.queries, heads.size>>>(heads, length, weights.data(), cache_, exact.data());
        CUDA_CHECK(cudaGetLastError());
        expected_ = exact.to_host();
#endif

        if (!torch().missing().empty()) {
            std::cerr << "note: the peer is a copy, as there is no PyTorch: " << torch().missing() << "\n";
            peers_ = {bench::copy_peer(bytes_)};
            return;
        }
        peers_ = torch().peers({{"q", {1, heads.queries, 1, heads.size}, "bfloat16"},
                                {"k", {1, heads.keys, length, heads.size}, "bfloat16"},
                                {"v", {1, heads.keys, length, heads.size}, "bfloat16"}},
                               {{"torch", "replay()", fastest_attention}});
    }

    // One process serves all cases.
    static const bench::Torch& torch() {
        static const bench::Torch process;
        return process;
    }

    void measure(bench::Suite& suite, const std::string& name, Attend function, ScratchFloats floats) {
        kit::DeviceBuffer<float> scratch(floats(heads_, cache_.capacity));
        kit::DeviceBuffer<__nv_bfloat16> out(q_.size());
        bench::poison(out);
        bench::Case subject{
            name,
            [&] {
                function(heads_, position_.data(), q_.data(), cache_, scratch.data(), out.data(), nullptr);
            },
            [&] { bench::require_repeating(out.data(), out.size(), expected_, kv_tolerance); }, peers_,
            bytes_};
        subject.flushes = bench::Torch::flushes;
        suite.measure(subject);
    }

private:
    [[nodiscard]] kit::DeviceBuffer<__nv_bfloat16> random_array(int seed, int capacity) const {
        return bench::repeating(kit::to_bfloats(kit::random_floats(bench::pattern_length, seed)),
                                static_cast<std::size_t>(heads_.keys) * heads_.size * capacity);
    }

    Heads heads_;
    kit::DeviceBuffer<__nv_bfloat16> q_;
    kit::DeviceBuffer<__nv_bfloat16> keys_;
    kit::DeviceBuffer<__nv_bfloat16> values_;
    KvCache cache_;
    kit::DeviceBuffer<int> position_;
    std::size_t bytes_;
    std::vector<double> expected_;
    std::vector<bench::Peer> peers_;
};

constexpr Heads timed_heads{32, 8, 128};

// Ours and PyTorch's keys and values, and the floats that its plainest backend makes of them.
inline int timed_length() {
    LongCache::torch();  // takes its share of the card first
    return bench::fitting_count(131'072, 10 * sizeof(__nv_bfloat16) * timed_heads.keys * timed_heads.size);
}
