// Runs a generated model step by step, and holds each step against the model in double precision.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <check/check.hpp>
#include <check/device_array.hpp>
#include <check/values.hpp>
#include <kit/compare.hpp>
#include <kit/random.hpp>
#include <kit/stream.hpp>

#include "generated.hpp"
#include "model.hpp"
#include "model_reference.hpp"
#include "sequence.hpp"
#include "step.hpp"

// The logits are of about size 1. Rounding every vector to bf16 moves them by up to 0.05, and a mistake by 1.
constexpr kit::Tolerance logit_tolerance{0.2, 0};

constexpr Sampling greedy{};

// A model with room for `steps` steps, and a text of random tokens.
struct Trial {
    Trial(const llm::Config& config, int steps, Precision precision = Precision::bfloat16)
        : model(config, generated_tensors(check::seed()), precision),
          reference(config, generated_tensors(check::seed()), precision),
          sequence(config, steps),
          capacity(steps) {
        sequence.set_tokens(0, kit::random_ints(steps + 1, check::seed(), 0, config.vocabulary));
        const State& state = sequence.state();
        check::name_array(state.tokens, "tokens");
        check::name_array(state.position, "position");
        check::name_array(state.drawn, "drawn");
        check::name_array(state.logits, "logits");
        check::name_array(model.weights().embedding, "embedding");
        prepare(state.residual, config.width, "residual");
        prepare(state.update, config.width, "update");
        prepare(state.normed, config.width, "normed");
        prepare(state.qkv, (config.query_heads + 2 * config.key_heads) * config.head_size, "qkv");
        prepare(state.attended, config.query_heads * config.head_size, "attended");
        prepare(state.hidden, config.mlp_width, "hidden");
        poison_logits();
    }

    [[nodiscard]] std::vector<int> text() const { return sequence.tokens(0, capacity + 1); }

    // Bytes of all ones are a NaN, as a float and as a bf16.
    void poison_logits() const {
        CUDA_CHECK(
            cudaMemset(sequence.state().logits, 0xff, model.weights().config.vocabulary * sizeof(float)));
    }

    Model model;
    Reference reference;
    Sequence sequence;
    int capacity;
    kit::Stream stream;

private:
    // The simulator sees a read of unwritten memory by itself, and can name the line.
    static void prepare(bf16* vector, int size, const char* name) {
        check::name_array(vector, name);
        if (!kit::simulated()) {
            CUDA_CHECK(cudaMemset(vector, 0xff, size * sizeof(bf16)));
        }
    }
};

// Puts one step of a trial into its stream: with a Sampling, one that draws.
using Stepper = std::function<void(std::optional<Sampling>)>;

inline void require_position(const std::string& situation, const Trial& trial, int expected) {
    check::require_no_cuda_error(situation);
    const int position = trial.sequence.position();
    check::require(position == expected,
                   situation + ", the position is " + std::to_string(position) + " but should be " +
                       std::to_string(expected) + ".\nEach step must move it on by 1, and only a kernel can.",
                   check::wrong_values);
}

// Runs all of the trial's steps. The first `given` tokens are the prompt, and the others are drawn greedily.
// `clue` follows the news of a wrong logit.
inline void require_follows_reference(const std::string& situation, Trial& trial, const Stepper& step,
                                      int given, const std::string& clue = "") {
    const auto at = [&](int position) { return situation + ", after step " + std::to_string(position + 1); };
    std::vector<int> text = trial.text();
    std::vector<std::pair<int, std::vector<float>>> draws;
    for (int position = 0; position < trial.capacity; ++position) {
        const bool draws_next = position + 1 >= given;
        trial.poison_logits();
        step(draws_next ? std::optional(greedy) : std::nullopt);
        require_position(at(position), trial, position + 1);
        if (draws_next) {
            const std::vector<float> logits = trial.sequence.logits();
            check::require(std::none_of(logits.begin(), logits.end(), [](float x) { return std::isnan(x); }),
                           at(position) +
                               ", a logit is NaN. The check fills them with NaN first.\n"
                               "Does the step write them, and every vector before it reads it?",
                           check::not_written);
            text[position + 1] =
                static_cast<int>(std::max_element(logits.begin(), logits.end()) - logits.begin());
            draws.emplace_back(position, logits);
        }
        if (const auto wrong = kit::first_mismatch(trial.text(), text)) {
            check::require(
                false,
                check::describe(at(position), "tokens", *wrong, text.size()) +
                    (draws_next ? "\nThe drawn token belongs just after the one that the step read."
                                : "\nA step with no sampling must leave the prompt as it is."),
                check::wrong_values);
        }
    }

    // The reference reads the text that the steps wrote, so a near tie between two logits does no harm.
    text.pop_back();
    const std::vector<Reference::Vector> expected = trial.reference.logits(text);
    for (const auto& [position, logits] : draws) {
        if (const auto wrong = kit::first_mismatch(logits, expected[position], logit_tolerance)) {
            check::require(false,
                           check::describe(at(position), "logits", *wrong, logits.size()) + "\n" + clue,
                           check::wrong_values);
        }
    }
}
