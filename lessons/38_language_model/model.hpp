// Brings a model's weights into device memory, and owns them there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <llm/config.hpp>

#include "weights.hpp"

// Gives the rows x cols numbers of a tensor, by the name that it has in a model's files.
using TensorSource = std::function<std::vector<bf16>(const std::string& name, int rows, int cols)>;

// How the matrices are stored. The embedding and the norms are always bf16.
enum class Precision : std::uint8_t { bfloat16, int8, int4 };

class Model {
public:
    // Holds only one matrix at a time on the host.
    Model(const llm::Config& config, const TensorSource& source, Precision precision = Precision::bfloat16);

    [[nodiscard]] const Weights& weights() const { return weights_; }

private:
    template <typename T>
    const T* keep(const std::vector<T>& values);
    Matrix keep_matrix(int rows, int cols, const std::vector<bf16>& values);
    Layer load_layer(const TensorSource& source, int number);

    Precision precision_;
    std::vector<std::shared_ptr<const void>> arrays_;
    Weights weights_{};
};

// The bytes of the matrices, each of which a step reads once. They are doubles, which no config can overflow.
double step_bytes(const llm::Config& config, Precision precision);

// The device memory that a Model takes: the same, and the embedding.
double model_bytes(const llm::Config& config, Precision precision);
