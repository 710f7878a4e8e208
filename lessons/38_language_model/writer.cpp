#include "writer.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include <kit/device.hpp>
#include <kit/error.hpp>

Writer::Writer(const Weights& weights, int capacity, Sampling sampling, int burst)
    : capacity_(capacity),
      burst_(burst),
      sequence_(weights.config, capacity),
      reading_(capture(weights, std::nullopt)),
      drawing_(capture(weights, sampling)) {}

StepGraph Writer::capture(const Weights& weights, std::optional<Sampling> sampling) const {
    cudaGraphExec_t step = capture_step(weights, sequence_.state(), sampling, stream_.get());
    if (step == nullptr) {
        throw std::runtime_error("capture_step() returned no graph. Start with: ./steps check 38");
    }
    return {step, cudaGraphExecDestroy};
}

void Writer::run(const StepGraph& step, int count) {
    run_steps(step.get(), count, stream_.get());
    CUDA_CHECK(cudaStreamSynchronize(stream_.get()));
}

void Writer::append(const std::vector<int>& tokens) {
    ahead_.clear();
    sequence_.set_tokens(length_, tokens);
    sequence_.set_position(cached_);
    length_ += static_cast<int>(tokens.size());

    // The last token is left to the step that draws the next.
    const int steps = length_ - 1 - cached_;
    cached_ += steps;
    if (!kit::simulated() || isatty(STDERR_FILENO) == 0) {
        run(reading_, steps);
        return;
    }
    for (int done = 0; done < steps; ++done) {
        const int letters = std::fprintf(stderr, "Reading token %d of %d", done + 1, steps + 1);
        run(reading_, 1);
        std::fprintf(stderr, "\r%*s\r", letters, "");
    }
}

int Writer::next() {
    if (ahead_.empty()) {
        const int steps = std::min(burst_, capacity_ - length_);
        run(drawing_, steps);
        const std::vector<int> drawn = sequence_.tokens(length_, steps);
        ahead_.assign(drawn.begin(), drawn.end());
    }
    const int token = ahead_.front();
    ahead_.pop_front();
    cached_ = length_;
    ++length_;
    return token;
}

void Writer::take_back() {
    --length_;
}
