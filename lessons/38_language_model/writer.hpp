// A model and one text on the device. It reads what it is given, and writes on, with your graphs.
#pragma once

#include <deque>
#include <vector>

#include <kit/stream.hpp>

#include "model.hpp"
#include "sequence.hpp"
#include "step.hpp"

class Writer {
public:
    // The text may grow to `capacity` tokens. The host looks at it once in `burst` steps, so that a GPU
    // seldom waits. Steps that run on beyond the end of an answer are simply forgotten.
    Writer(const Weights& weights, int capacity, Sampling sampling, int burst);

    // Adds one token or more to the text. There must be room for them.
    void append(const std::vector<int>& tokens);

    // Draws a token, and adds it to the text. There must be room for it.
    int next();

    // Removes the token that next() has just drawn. append() must follow before the next draw.
    void take_back();

    [[nodiscard]] int length() const { return length_; }
    [[nodiscard]] bool is_full() const { return length_ == capacity_; }

    // Those of the latest step.
    [[nodiscard]] std::vector<float> logits() const { return sequence_.logits(); }

private:
    [[nodiscard]] StepGraph capture(const Weights& weights, std::optional<Sampling> sampling) const;
    void run(const StepGraph& step, int count);

    int capacity_;
    int burst_;
    kit::Stream stream_;
    Sequence sequence_;
    StepGraph reading_;
    StepGraph drawing_;
    int length_ = 0;
    int cached_ = 0;         // how many of the text's tokens have been through the layers
    std::deque<int> ahead_;  // drawn, but not handed out yet
};
