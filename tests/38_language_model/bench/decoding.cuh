// A generated model and a text, on which the benchmark times one way after another to make tokens.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/random.hpp>
#include <kit/stream.hpp>

#include "audit.cuh"
#include "stacked_model.hpp"
#include "torch_peers.hpp"

class Decoding {
public:
    // Null, with a note, if the card has no room. `label` goes into the name of every case.
    static std::unique_ptr<Decoding> make(const Shape& shape, Precision precision, const std::string& label) {
        const std::string name = std::to_string(timed_tokens) + " tokens of " + shape.name + label;
        const auto& torch = torch_peers();  // they take their memory first
        const double bytes = model_bytes(shape.config, precision) + step_bytes(shape.config, precision) +
                             cache_bytes(shape.config, cache_capacity);
        if (!bench::has_room_for(name, static_cast<std::size_t>(bytes))) {
            return nullptr;
        }
        auto decoding = std::make_unique<Decoding>(name, shape.config, precision);
        if (const auto peer = torch.find(shape.name); peer != torch.end()) {
            decoding->peers_.push_back(peer->second);
        }
        return decoding;
    }

    Decoding(std::string name, const llm::Config& config, Precision precision)
        : name_(std::move(name)),
          model_(config, precision),
          sequence_(config, cache_capacity),
          step_bytes_(static_cast<std::size_t>(step_bytes(config, precision))) {
        // For each token, a copy that moves as many bytes as the weights have.
        peers_.push_back({"copy", [copy = bench::copy_peer(step_bytes_).work] {
                              for (int token = 0; token < timed_tokens; ++token) {
                                  copy();
                              }
                          }});
    }

    [[nodiscard]] const Weights& weights() const { return model_.weights(); }
    [[nodiscard]] const State& state() const { return sequence_.state(); }
    [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }

    // `steps` puts timed_tokens greedy steps into the stream.
    void measure(bench::Suite& suite, const std::string& label, const std::function<void()>& steps) {
        make_up_prompt();
        bench::Case subject;
        subject.name = name_ + label;
        subject.ours = [&] {
            CUDA_CHECK(cudaMemcpyAsync(state().position, start_.data(), sizeof(int), cudaMemcpyDeviceToDevice,
                                       stream()));
            steps();
        };
        subject.check = [&] { audit::require_step(weights(), sequence_, prompt_tokens + timed_tokens - 1); };
        subject.peers = peers_;
        subject.bytes = timed_tokens * step_bytes_;
        subject.flush_cache = false;  // the weights are larger than the cache, and launches are to count
        suite.measure(subject);
    }

private:
    // Random keys and values stand for a prompt. They also wipe out what the case before has written.
    void make_up_prompt() {
        const llm::Config& config = weights().config;
        const auto pattern = kit::to_bfloats(kit::random_floats(65521, 1));
        const std::size_t bytes = sizeof(bf16) * config.key_heads * cache_capacity * config.head_size;
        for (const KvCache& cache : state().caches) {
            bench::fill_repeating(cache.keys, bytes, pattern.data(), pattern.size() * sizeof(bf16));
            bench::fill_repeating(cache.values, bytes, pattern.data() + 1,
                                  (pattern.size() - 2) * sizeof(bf16));
        }
        sequence_.set_tokens(0, kit::random_ints(cache_capacity, 1, 0, config.vocabulary));
        CUDA_CHECK(cudaMemset(state().logits, 0xFF, config.vocabulary * sizeof(float)));
    }

    std::string name_;
    StackedModel model_;
    Sequence sequence_;
    std::size_t step_bytes_;
    std::vector<bench::Peer> peers_;
    kit::DeviceBuffer<int> start_{std::vector<int>{prompt_tokens}};
    kit::Stream stream_;
};
