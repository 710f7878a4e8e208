#include "model.hpp"

#include <cmath>

#include <kit/buffer.hpp>

#include "quantise.hpp"

template <typename T>
const T* Model::keep(const std::vector<T>& values) {
    const auto array = std::make_shared<kit::DeviceBuffer<T>>(values);
    arrays_.push_back(array);
    return array->data();
}

Matrix Model::keep_matrix(int rows, int cols, const std::vector<bf16>& values) {
    if (precision_ == Precision::int8) {
        const Quantised<Int8Matrix> w = quantise_int8(rows, cols, values.data());
        return Int8Matrix{rows, cols, w.pieces, keep(w.codes), keep(w.scales)};
    }
    if (precision_ == Precision::int4) {
        const Quantised<Int4Matrix> w = quantise_int4(rows, cols, values.data());
        return Int4Matrix{rows, cols, w.pieces, keep(w.codes), keep(w.scales)};
    }
    return Bf16Matrix{rows, cols, keep(values)};
}

Layer Model::load_layer(const TensorSource& source, int number) {
    const llm::Config& config = weights_.config;
    const auto read = [&](const std::string& name, int rows, int cols) {
        return source("model.layers." + std::to_string(number) + "." + name + ".weight", rows, cols);
    };
    const auto matrix = [&](const std::string& name, int rows, int cols) {
        return keep_matrix(rows, cols, read(name, rows, cols));
    };

    // These three have the same input. Stacked into one matrix, they take one launch.
    const int queries = config.query_heads * config.head_size;
    const int keys = config.key_heads * config.head_size;
    std::vector<bf16> qkv = read("self_attn.q_proj", queries, config.width);
    for (const char* name : {"self_attn.k_proj", "self_attn.v_proj"}) {
        const std::vector<bf16> more = read(name, keys, config.width);
        qkv.insert(qkv.end(), more.begin(), more.end());
    }

    return {keep(read("input_layernorm", 1, config.width)),
            keep_matrix(queries + 2 * keys, config.width, qkv),
            matrix("self_attn.o_proj", config.width, queries),
            keep(read("post_attention_layernorm", 1, config.width)),
            matrix("mlp.gate_proj", config.mlp_width, config.width),
            matrix("mlp.up_proj", config.mlp_width, config.width),
            matrix("mlp.down_proj", config.width, config.mlp_width)};
}

Model::Model(const llm::Config& config, const TensorSource& source, Precision precision)
    : precision_(precision) {
    const int rows = config.vocabulary;
    const int cols = config.width;
    const std::string embedding = "model.embed_tokens.weight";
    weights_.config = config;
    weights_.embedding = keep(source(embedding, rows, cols));
    weights_.frequencies =
        keep(std::vector<double>(config.rope_frequencies.begin(), config.rope_frequencies.end()));
    for (int number = 0; number < config.layers; ++number) {
        weights_.layers.push_back(load_layer(source, number));
    }
    weights_.final_norm = keep(source("model.norm.weight", 1, cols));
    if (config.tied && precision == Precision::bfloat16) {
        weights_.head = Bf16Matrix{rows, cols, weights_.embedding};
    } else {
        weights_.head =
            keep_matrix(rows, cols, source(config.tied ? embedding : "lm_head.weight", rows, cols));
    }
}

static double row_bytes(double cols, Precision precision) {
    const double piece_bytes = 16;
    if (precision == Precision::int8) {
        return std::ceil(cols / Int8Matrix::piece_cols) * piece_bytes + sizeof(Int8Matrix::Scale);
    }
    if (precision == Precision::int4) {
        return std::ceil(cols / Int4Matrix::piece_cols) * (piece_bytes + sizeof(Int4Matrix::Scale));
    }
    return cols * sizeof(bf16);
}

double step_bytes(const llm::Config& config, Precision precision) {
    const double queries = static_cast<double>(config.query_heads) * config.head_size;
    const double keys = static_cast<double>(config.key_heads) * config.head_size;
    const double layer =
        (queries + 2 * keys + 2.0 * config.mlp_width) * row_bytes(config.width, precision) +
        config.width * (row_bytes(queries, precision) + row_bytes(config.mlp_width, precision));
    return config.layers * layer + config.vocabulary * row_bytes(config.width, precision);
}

double model_bytes(const llm::Config& config, Precision precision) {
    const bool head_is_embedding = config.tied && precision == Precision::bfloat16;
    const double embedding = config.vocabulary * row_bytes(config.width, Precision::bfloat16);
    return step_bytes(config, precision) + (head_is_embedding ? 0 : embedding);
}
