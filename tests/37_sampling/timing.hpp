// Times a way to sample beside the same job in PyTorch. That runs as a graph, so none of its time is
// Python's.
#pragma once

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/torch.hpp>
#include <kit/buffer.hpp>
#include <kit/random.hpp>

#include "reference.hpp"
#include "sampling.hpp"

constexpr int vocabulary = 49'152;
constexpr Sampling both_cuts{0.8f, 50, 0.9f};
constexpr Sampling top_k_alone{0.8f, 50};

// It sorts only what top-k has left, and draws by a race, which is quicker than torch.multinomial.
inline const char* const torch_sampling = R"(
logits = 10 * x

def sample(temperature, top_k, top_p):
    if temperature == 0:
        return logits.argmax()
    kept, tokens = logits, None
    if top_k > 0:
        kept, tokens = logits.topk(top_k, sorted=top_p < 1)
    elif top_p < 1:
        kept, tokens = logits.sort(descending=True)
    chances = (kept / temperature).softmax(0)
    if top_p < 1:
        chances.masked_fill_(chances.cumsum(0) - chances >= top_p, 0)
    winner = (chances / torch.empty_like(chances).exponential_()).argmax(0, keepdim=True)
    return winner if tokens is None else tokens.gather(0, winner)
)";

inline std::vector<bench::Peer> peers_for(Sampling settings) {
    static const bench::Torch torch;  // one process serves all cases
    if (!torch.missing().empty()) {
        std::cerr << "note: the peer is a copy, as there is no PyTorch: " << torch.missing() << "\n";
        return {bench::copy_peer(vocabulary * sizeof(float))};
    }
    const std::string call = "sample(" + std::to_string(settings.temperature) + ", " +
                             std::to_string(settings.top_k) + ", " + std::to_string(settings.top_p) + ")";
    return torch.peers({{"x", {vocabulary}}},
                       {{"torch", "replay()", torch_sampling + ("replay = graphed(lambda: " + call + ")")}});
}

inline void measure_sampling(bench::Suite& suite, const std::string& name, Sampling settings,
                             decltype(&sample) function = sample,
                             std::size_t scratch_bytes = sample_scratch_bytes(vocabulary)) {
    const std::vector<float> values = kit::random_floats(vocabulary, 1, -10, 10);
    const kit::DeviceBuffer<float> logits(values);
    const kit::DeviceBuffer<int> draw(std::vector<int>{0});
    kit::DeviceBuffer<char> scratch(scratch_bytes);
    kit::DeviceBuffer<int> token(1);
    bench::poison(token);
    const auto work = [&] {
        function(vocabulary, logits.data(), settings, draw.data(), scratch.data(), token.data(), nullptr);
    };
    const auto check = [&] {
        const int drawn = token.to_host()[0];
        if (drawn < 0 || drawn >= vocabulary || reference_chances(values, settings)[drawn] == 0) {
            throw std::runtime_error("token " + std::to_string(drawn) + " should have no chance");
        }
    };
    bench::Case subject{name, work, check, peers_for(settings)};
    subject.flushes = bench::Torch::flushes;
    suite.measure(subject);
}
