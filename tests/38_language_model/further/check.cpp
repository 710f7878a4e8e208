#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <check/catch.hpp>
#include <kit/bfloats.hpp>

#include "captured.hpp"
#include "stepping.hpp"

namespace {

// Most cases take a small grid. It gives each warp several jobs, and is far quicker under compute-sanitizer.
int few_blocks() {
    return std::min(2, kit::multiprocessor_count());
}

struct Sizes {
    int layers;
    int width;
    int mlp_width;
    int query_heads;
    int key_heads;
    int vocabulary;
};

llm::Config config_of(Sizes sizes) {
    llm::Config config = smollm2_135m();
    config.layers = sizes.layers;
    config.width = sizes.width;
    config.mlp_width = sizes.mlp_width;
    config.query_heads = sizes.query_heads;
    config.key_heads = sizes.key_heads;
    config.vocabulary = sizes.vocabulary;
    config.tied = false;
    return config;
}

// Each step runs as a graph, as in the benchmark. The first two tokens are the prompt.
void require_right(FurtherStep step, Trial& trial, int blocks) {
    const Plan plan(trial.model.weights(), trial.sequence.state(), blocks);
    cudaStream_t stream = trial.stream.get();
    const StepGraph reading = captured(step, plan, std::nullopt, stream);
    const StepGraph writing = captured(step, plan, greedy, stream);
    const auto run = [&](std::optional<Sampling> sampling) {
        run_steps((sampling ? writing : reading).get(), 1, stream);
    };
    require_follows_reference("With a further step", trial, run, std::min(2, trial.capacity));
}

void require_own_stages(FurtherStep step, Sizes sizes, int steps, int blocks = few_blocks()) {
    Trial trial(config_of(sizes), steps);
    REQUIRE(Plan::takes(trial.model.weights()));
    require_right(step, trial, blocks);
}

void require_lessons_step(FurtherStep step, const llm::Config& config,
                          Precision precision = Precision::bfloat16) {
    Trial trial(config, 1, precision);
    REQUIRE_FALSE(Plan::takes(trial.model.weights()));
    require_right(step, trial, few_blocks());
}

// The older places of the cache are made up, so the lesson's step stands in for the reference. The keys are
// large, which lets a few of them decide, and the later places hold NaN.
void require_long_context(FurtherStep step, int position) {
    constexpr int capacity = 500;
    Trial trial(config_of({1, 64, 32, 4, 2, 50}), capacity);
    const State& state = trial.sequence.state();
    std::uint32_t seed = check::seed();
    for (bf16* array : {state.caches[0].keys, state.caches[0].values}) {
        constexpr std::size_t head = std::size_t{capacity} * head_size;
        CUDA_CHECK(cudaMemset(array, 0xFF, 2 * head * sizeof(bf16)));
        for (bf16* start : {array, array + head}) {
            const auto older =
                kit::to_bfloats(kit::random_floats(std::size_t{head_size} * position, ++seed, -4, 4));
            CUDA_CHECK(cudaMemcpy(start, older.data(), older.size() * sizeof(bf16), cudaMemcpyHostToDevice));
        }
    }
    trial.sequence.set_position(position);
    const Plan plan(trial.model.weights(), state, few_blocks());
    step(plan, greedy, trial.stream.get());
    const std::vector<float> logits = trial.sequence.logits();

    trial.sequence.set_position(position);
    trial.poison_logits();
    launch_step(trial.model.weights(), state, greedy, trial.stream.get());
    const std::vector<float> expected = trial.sequence.logits();
    CAPTURE(position);
    REQUIRE_FALSE(
        kit::first_mismatch(logits, std::vector<double>(expected.begin(), expected.end()), logit_tolerance)
            .has_value());
}

void require_all(FurtherStep step) {
    SECTION("a layer of the 135M model, on the whole card") {
        require_own_stages(step, {1, 576, 1536, 9, 3, 1000}, 2, kit::multiprocessor_count());
    }
    SECTION("short rows, an odd vocabulary, and more heads than blocks") {
        require_own_stages(step, {1, 8, 16, 1, 1, 1}, 1);
        require_own_stages(step, {2, 72, 48, 3, 1, 257}, 4);
    }
    SECTION("the longest rows and the most layers") {
        require_own_stages(step, {1, most_width, 16, 1, 1, 3}, 1);
        require_own_stages(step, {1, 24, most_cols, 1, 1, 3}, 1);
        require_own_stages(step, {most_layers, 64, 16, 1, 1, 10}, 1);
    }
    SECTION("as many keys as a block loads at once, and more") {
        for (const int position : {192, 193, 499}) {
            require_long_context(step, position);
        }
    }
    SECTION("models that go to the lesson's step") {
        require_lessons_step(step, tiny_config());
        require_lessons_step(step, config_of({1, 70, 48, 2, 1, 50}));
        require_lessons_step(step, config_of({1, 64, 40, 2, 1, 50}));
        require_lessons_step(step, config_of({1, 64, 32, 2, 1, 50}), Precision::int8);
    }
}

}  // namespace

TEST_CASE("fused kernels make a step") {
    require_all(launch_fused);
}
TEST_CASE("dependent launches make a step") {
    require_all(launch_dependent);
}
TEST_CASE("a persistent kernel makes a step") {
    require_all(launch_persistent);
}
TEST_CASE("flags in place of barriers make a step") {
    require_all(launch_with_flags);
}
