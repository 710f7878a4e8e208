#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <check/stage.hpp>

#include "replaying.hpp"

namespace {

llm::Config with_layers(int layers) {
    llm::Config config = tiny_config();
    config.layers = layers;
    return config;
}

// No size is round, and the epsilon is large enough to matter.
llm::Config awkward_config() {
    llm::Config config = tiny_config();
    config.width = 45;
    config.mlp_width = 67;
    config.query_heads = 3;
    config.key_heads = 1;
    config.head_size = 10;
    config.vocabulary = 101;
    config.epsilon = 0.05f;
    config.tied = true;
    config.rope_frequencies = llm::rope_frequencies(config.head_size, 50);
    return config;
}

void require_steps(const std::string& situation, const llm::Config& config, int steps,
                   const std::string& clue, Precision precision = Precision::bfloat16) {
    Trial trial(config, steps, precision);
    const Stepper step = [&](std::optional<Sampling> sampling) {
        launch_step(trial.model.weights(), trial.sequence.state(), sampling, trial.stream.get());
    };
    require_follows_reference(situation, trial, step, std::max(steps - 1, 1), clue);
}

void require_replays(const std::string& situation, const llm::Config& config, int given, int steps) {
    Trial trial(config, steps);
    const StepGraph reading = require_captured(trial, std::nullopt);
    const StepGraph drawing = require_captured(trial, greedy);
    const Stepper step = [&](std::optional<Sampling> sampling) {
        run_steps((sampling ? drawing : reading).get(), 1, trial.stream.get());
    };
    require_follows_reference(
        situation, trial, step, given,
        "The steps were right when launched one by one. A graph keeps each argument as it "
        "was at the capture.");
}

// With no layers, steps are quick. Returns the text, which must come out the same however it was launched.
std::vector<int> require_draws(Sampling sampling, bool all_at_once) {
    const int steps = 6;
    Trial trial(with_layers(0), steps);
    const State& state = trial.sequence.state();
    const StepGraph drawing = require_captured(trial, sampling);
    run_steps(drawing.get(), 0, trial.stream.get());
    require_position("after run_steps() with a count of 0", trial, 0);
    if (all_at_once) {
        run_steps(drawing.get(), steps, trial.stream.get());
        require_position("after run_steps() with a count of " + std::to_string(steps), trial, steps);
        return trial.text();
    }
    for (int position = 0; position < steps; ++position) {
        run_steps(drawing.get(), 1, trial.stream.get());
        check::DeviceArray<int> draw("draw", {position});
        check::DeviceArray<int> token("token", {0});
        sample(tiny_config().vocabulary, state.logits, sampling, draw.data(), state.sample_scratch,
               token.data());
        check::require(trial.text()[position + 1] == token.values().front(),
                       "with a temperature above 0, step " + std::to_string(position + 1) +
                           " drew another token than sample() does from its logits.\n"
                           "Does sample() get the settings, and the position as the number of the draw?",
                       check::wrong_values);
    }
    return trial.text();
}

}  // namespace

TEST_CASE("a step follows the model, launched by itself and as a graph") {
    check::stage(1, 3, "a model with no layers");
    const std::string ends =
        "With no layers, the logits are the head times the final norm of the token's row.";
    require_steps("with no layers", with_layers(0), 3, ends);
    llm::Config wide = awkward_config();
    wide.layers = 0;
    wide.width = 1031;
    wide.vocabulary = 7;
    wide.epsilon = 1e-3f;
    require_steps("with no layers and a width of 1031", wide, 2, ends);

    check::stage(2, 3, "the layers");
    require_steps("with one layer", with_layers(1), 3,
                  "Follow the figure: which vector does each call read, and which weights?");
    require_steps("with two layers", with_layers(2), 4,
                  "One layer was right. Does each layer have its own weights, and its own cache?");
    require_steps("with odd sizes", awkward_config(), 3,
                  "Do all sizes, and the epsilon, come from the config?");
    const std::string kinds = "With bf16 weights the step was right. Does lesson 33 pass its check?";
    require_steps("with int8 weights", awkward_config(), 2, kinds, Precision::int8);
    require_steps("with int4 weights", awkward_config(), 2, kinds, Precision::int4);

    check::stage(3, 3, "one graph launch a token");
    require_replays("as a graph", awkward_config(), 3, kit::problem_size(20, 6));
    if (!kit::simulated()) {
        llm::Config real = smollm2_135m();
        real.layers = 2;
        real.vocabulary = 4099;  // the whole head would keep a sanitizer busy for long
        require_replays("as a graph, with the layers of a real model", real, 3, 6);
    }
    const Sampling warm{1.5f, 40, 0.95f, check::seed()};
    check::require(require_draws(warm, false) == require_draws(warm, true),
                   "six steps in one call of run_steps() wrote another text than six calls did.",
                   check::wrong_values);
}
