// The model on the host, in double precision: what a step's logits are compared with.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <kit/bfloats.hpp>
#include <llm/config.hpp>

#include "model.hpp"
#include "quantise.hpp"

class Reference {
public:
    using Vector = std::vector<double>;

    // With another precision, its matrices hold the weights that the codes stand for.
    Reference(llm::Config config, TensorSource source, Precision precision = Precision::bfloat16)
        : config_(std::move(config)), source_(std::move(source)), precision_(precision) {}

    // For each token of a text, the logits of the one after it. Each matrix is made once, and used for all.
    [[nodiscard]] std::vector<Vector> logits(const std::vector<int>& tokens) const {
        const std::string embedding_name = "model.embed_tokens";
        const std::vector<bf16> embedding =
            source_(embedding_name + ".weight", config_.vocabulary, config_.width);
        Rows x;
        for (const std::ptrdiff_t token : tokens) {
            const auto row = embedding.begin() + token * config_.width;
            const std::vector<float> floats = kit::to_floats(std::vector<bf16>(row, row + config_.width));
            x.emplace_back(floats.begin(), floats.end());
        }
        for (int layer = 0; layer < config_.layers; ++layer) {
            const std::string name = "model.layers." + std::to_string(layer) + ".";
            add(x, attention(name + "self_attn.", normed(name + "input_layernorm", x)));
            add(x, mlp(name + "mlp.", normed(name + "post_attention_layernorm", x)));
        }
        return product(config_.tied ? embedding_name : "lm_head", config_.vocabulary,
                       normed("model.norm", x));
    }

private:
    using Rows = std::vector<Vector>;  // one for each token

    static void add(Rows& x, const Rows& update) {
        for (std::size_t token = 0; token < x.size(); ++token) {
            for (std::size_t i = 0; i < x[token].size(); ++i) {
                x[token][i] += update[token][i];
            }
        }
    }

    template <typename Number>
    static double dot(const Number* a, const double* b, std::size_t count) {
        double sum = 0;
        for (std::size_t i = 0; i < count; ++i) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    [[nodiscard]] std::vector<float> matrix(const std::string& name, int rows, int cols) const {
        const std::vector<bf16> values = source_(name + ".weight", rows, cols);
        if (precision_ == Precision::int8) {
            return dequantise(quantise_int8(rows, cols, values.data()));
        }
        if (precision_ == Precision::int4) {
            return dequantise(quantise_int4(rows, cols, values.data()));
        }
        return kit::to_floats(values);
    }

    [[nodiscard]] Rows product(const std::string& name, int rows, const Rows& x) const {
        const std::size_t cols = x.front().size();
        const std::vector<float> w = matrix(name, rows, static_cast<int>(cols));
        Rows y(x.size(), Vector(rows));
        for (int row = 0; row < rows; ++row) {
            for (std::size_t token = 0; token < x.size(); ++token) {
                y[token][row] = dot(&w[row * cols], x[token].data(), cols);
            }
        }
        return y;
    }

    [[nodiscard]] Rows normed(const std::string& name, Rows x) const {
        const std::vector<float> weight = kit::to_floats(source_(name + ".weight", 1, config_.width));
        for (Vector& row : x) {
            const double size =
                std::sqrt(dot(row.data(), row.data(), row.size()) / config_.width + config_.epsilon);
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] *= weight[i] / size;
            }
        }
        return x;
    }

    [[nodiscard]] Rows rotated(Rows x) const {
        const std::size_t half = config_.head_size / 2;
        for (std::size_t position = 0; position < x.size(); ++position) {
            for (std::size_t head = 0; head < x[position].size(); head += 2 * half) {
                for (std::size_t i = 0; i < half; ++i) {
                    const double angle = static_cast<double>(position) * config_.rope_frequencies[i];
                    const double a = x[position][head + i];
                    const double b = x[position][head + half + i];
                    x[position][head + i] = a * std::cos(angle) - b * std::sin(angle);
                    x[position][head + half + i] = a * std::sin(angle) + b * std::cos(angle);
                }
            }
        }
        return x;
    }

    [[nodiscard]] Rows attention(const std::string& name, const Rows& x) const {
        const int size = config_.head_size;
        const Rows q = rotated(product(name + "q_proj", config_.query_heads * size, x));
        const Rows k = rotated(product(name + "k_proj", config_.key_heads * size, x));
        const Rows v = product(name + "v_proj", config_.key_heads * size, x);
        Rows out(x.size(), Vector(q.front().size()));
        for (std::size_t token = 0; token < x.size(); ++token) {
            for (int head = 0; head < config_.query_heads; ++head) {
                const int own = head * size;
                const int shared = head / (config_.query_heads / config_.key_heads) * size;
                Vector shares(token + 1);
                double total = 0;  // the scores are small, so exp() cannot overflow
                for (std::size_t earlier = 0; earlier <= token; ++earlier) {
                    shares[earlier] =
                        std::exp(dot(&q[token][own], &k[earlier][shared], size) / std::sqrt(size));
                    total += shares[earlier];
                }
                for (std::size_t earlier = 0; earlier <= token; ++earlier) {
                    for (int i = 0; i < size; ++i) {
                        out[token][own + i] += shares[earlier] / total * v[earlier][shared + i];
                    }
                }
            }
        }
        return product(name + "o_proj", config_.width, out);
    }

    [[nodiscard]] Rows mlp(const std::string& name, const Rows& x) const {
        const Rows gate = product(name + "gate_proj", config_.mlp_width, x);
        Rows hidden = product(name + "up_proj", config_.mlp_width, x);
        for (std::size_t token = 0; token < x.size(); ++token) {
            for (int i = 0; i < config_.mlp_width; ++i) {
                hidden[token][i] *= gate[token][i] / (1 + std::exp(-gate[token][i]));
            }
        }
        return product(name + "down_proj", config_.width, hidden);
    }

    llm::Config config_;
    TensorSource source_;
    Precision precision_;
};
