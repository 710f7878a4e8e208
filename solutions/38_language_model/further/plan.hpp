// The stages of one model and one text, and the vectors between them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>

#include "stage.hpp"
#include "step.hpp"

class Plan {
public:
    // Both must outlive the plan. Of the state's working space, the stages use only `residual`, for the
    // token's row of the embedding, and the logits. `blocks` is from 1 to the number of multiprocessors.
    Plan(const Weights& weights, const State& state, int blocks = kit::multiprocessor_count());

    // Whether there are stages for this model: see the limits in stage.hpp. Its weights must be bf16.
    [[nodiscard]] static bool takes(const Weights& weights);

    // Does what launch_step() does. It launches the step's first and last kernels, and between them calls
    // launch_stages(count) for the first `count` stages. A model with no stages gets the lesson's step.
    void launch(std::optional<Sampling> sampling, cudaStream_t stream,
                const std::function<void(int)>& launch_stages) const;

    [[nodiscard]] int blocks() const { return blocks_; }
    [[nodiscard]] const Common& common() const { return common_; }
    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] const Stage* stages_on_device() const { return stages_on_device_.data(); }

    // The results of all stages but the last. No two share a place.
    [[nodiscard]] kit::DeviceBuffer<bf16>& results() const { return results_; }

private:
    const Weights& weights_;
    const State& state_;
    int blocks_;
    Common common_{};
    std::vector<Stage> stages_;
    kit::DeviceBuffer<Stage> stages_on_device_;
    mutable kit::DeviceBuffer<float2> turns_;
    mutable kit::DeviceBuffer<bf16> results_;
};
