// Owns the device memory of one text's State. Its copies wait for the work in a kit::Stream.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <llm/config.hpp>

#include "state.hpp"

class Sequence {
public:
    // With room for `capacity` steps. The position and every token begin as 0.
    Sequence(const llm::Config& config, int capacity);

    [[nodiscard]] const State& state() const { return state_; }

    [[nodiscard]] int position() const;
    void set_position(int position);

    [[nodiscard]] std::vector<int> tokens(int first, int count) const;
    void set_tokens(int first, const std::vector<int>& tokens);

    [[nodiscard]] std::vector<float> logits() const;

private:
    template <typename T>
    T* allocate(std::size_t count);

    int vocabulary_;
    std::vector<std::shared_ptr<const void>> arrays_;
    State state_{};
};

// The bytes of the caches, beside which the rest of a Sequence is small.
double cache_bytes(const llm::Config& config, int capacity);
