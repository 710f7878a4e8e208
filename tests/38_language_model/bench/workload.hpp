// What every contender does in one run: it makes ten tokens greedily, after a prompt of 128.
#pragma once

#include <string>
#include <vector>

#include "generated.hpp"

constexpr int prompt_tokens = 128;
constexpr int timed_tokens = 10;

// PyTorch attends to the whole of a static cache, used or not, so more room would slow it down.
constexpr int cache_capacity = 144;

struct Shape {
    std::string name;
    llm::Config config;
};

inline std::vector<Shape> timed_shapes() {
    return {{"135M", smollm2_135m()}, {"1.7B", smollm2_1_7b()}};
}
