// A model of billions of weights, made in a moment: one generated layer, copied on the device. Each copy has
// memory of its own, so a step reads as many bytes as in the real model.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <kit/buffer.hpp>

#include "generated.hpp"
#include "model.hpp"

class StackedModel {
public:
    StackedModel(const llm::Config& config, Precision precision)
        : first_(with_one_layer(config), generated_tensors(1), precision), weights_(first_.weights()) {
        weights_.config = config;
        for (int number = 1; number < config.layers; ++number) {
            Layer layer = weights_.layers.front();
            layer.attention_norm = copy(layer.attention_norm, config.width);
            layer.mlp_norm = copy(layer.mlp_norm, config.width);
            for (Matrix* matrix : {&layer.qkv, &layer.attention_out, &layer.gate, &layer.up, &layer.down}) {
                std::visit([&](auto& held) { give_own_arrays(held); }, *matrix);
            }
            weights_.layers.push_back(layer);
        }
    }

    [[nodiscard]] const Weights& weights() const { return weights_; }

private:
    static llm::Config with_one_layer(llm::Config config) {
        config.layers = 1;
        return config;
    }

    template <typename T>
    const T* copy(const T* array, std::size_t count) {
        kit::DeviceBuffer<std::byte>& own = arrays_.emplace_back(count * sizeof(T));
        CUDA_CHECK(cudaMemcpy(own.data(), array, own.bytes(), cudaMemcpyDeviceToDevice));
        return reinterpret_cast<const T*>(own.data());
    }

    void give_own_arrays(Bf16Matrix& w) {
        w.values = copy(w.values, static_cast<std::size_t>(w.rows) * w.cols);
    }

    void give_own_arrays(Int8Matrix& w) {
        w.codes = copy(w.codes, static_cast<std::size_t>(w.rows) * w.pieces * 16);
        w.scales = copy(w.scales, w.rows);
    }

    void give_own_arrays(Int4Matrix& w) {
        w.codes = copy(w.codes, static_cast<std::size_t>(w.rows) * w.pieces * 16);
        w.scales = copy(w.scales, static_cast<std::size_t>(w.rows) * w.pieces);
    }

    Model first_;
    Weights weights_;
    std::vector<kit::DeviceBuffer<std::byte>> arrays_;
};
