// Works out the latest step again, in double precision, from the weights and the older places of the caches.
// The check's Reference would take many minutes for a long text and billions of weights. Here the products
// run on the device, in the plainest of kernels, and the rest on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/buffer.hpp>
#include <kit/ceil_div.hpp>
#include <kit/compare.hpp>

#include "sequence.hpp"

namespace audit {

using Vector = std::vector<double>;

// The values are of about size 1. A step rounds every vector to bf16, through some thirty layers.
constexpr kit::Tolerance tolerance{0.2, 0};

__device__ inline float weight(Bf16Matrix w, std::size_t row, int col) {
    return __bfloat162float(w.values[row * w.cols + col]);
}

__device__ inline float weight(Int8Matrix w, std::size_t row, int col) {
    return static_cast<float>(w.codes[row * w.pieces * Int8Matrix::piece_cols + col]) * w.scales[row];
}

__device__ inline float weight(Int4Matrix w, std::size_t row, int col) {
    const std::size_t place = row * w.pieces * Int4Matrix::piece_cols + col;
    const int code = (w.codes[place / 2] >> (col % 2 * 4)) & 15;
    return static_cast<float>(code - 8) * __bfloat162float(w.scales[place / Int4Matrix::piece_cols]);
}

template <typename Held>
static __global__ void product_kernel(Held w, const double* x, double* y) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < w.rows) {
        double sum = 0;
        for (int col = 0; col < w.cols; ++col) {
            sum += weight(w, row, col) * x[col];
        }
        y[row] = sum;
    }
}

template <typename Held>
Vector product_of(Held w, const Vector& x) {
    const kit::DeviceBuffer<double> input(x);
    kit::DeviceBuffer<double> output(w.rows);
    product_kernel<<<kit::ceil_div(w.rows, 32), 32>>>(w, input.data(), output.data());
    return output.to_host();
}

inline Vector product(const Matrix& w, const Vector& x) {
    return std::visit([&](auto held) { return product_of(held, x); }, w);
}

inline std::vector<float> download(const bf16* array, std::size_t count) {
    std::vector<bf16> values(count);
    CUDA_CHECK(cudaMemcpy(values.data(), array, count * sizeof(bf16), cudaMemcpyDeviceToHost));
    return kit::to_floats(values);
}

inline void require_close(const std::string& what, const std::vector<float>& got, const Vector& expected) {
    if (const auto wrong = kit::first_mismatch(got, expected, tolerance)) {
        throw std::runtime_error(what + " is wrong at element " + std::to_string(wrong->index));
    }
}

inline void add(Vector& x, const Vector& update) {
    std::transform(x.begin(), x.end(), update.begin(), x.begin(), std::plus{});
}

inline Vector normed(Vector x, const bf16* gains, const llm::Config& config) {
    const double squares = std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
    const double size = std::sqrt(squares / config.width + config.epsilon);
    std::transform(x.begin(), x.end(), download(gains, x.size()).begin(), x.begin(),
                   [&](double value, float gain) { return value * gain / size; });
    return x;
}

inline void rotate(Vector& qkv, int position, const llm::Config& config) {
    const std::size_t half = config.head_size / 2;
    for (int head = 0; head < config.query_heads + config.key_heads; ++head) {
        for (std::size_t i = 0; i < half; ++i) {
            double& a = qkv[2 * half * head + i];
            double& b = qkv[2 * half * head + half + i];
            const std::complex turned = std::complex(a, b) * std::polar(1.0, static_cast<double>(position) *
                                                                                 config.rope_frequencies[i]);
            a = turned.real();
            b = turned.imag();
        }
    }
}

// Also holds the step to what it appended to the cache.
inline Vector attention(const Vector& qkv, KvCache cache, int position, const llm::Config& config) {
    const std::ptrdiff_t size = config.head_size;
    const std::vector<float> keys = download(cache.keys, size * cache.capacity * config.key_heads);
    const std::vector<float> values = download(cache.values, keys.size());
    Vector out(size * config.query_heads);
    for (int head = 0; head < config.query_heads; ++head) {
        const int key_head = head / (config.query_heads / config.key_heads);
        const auto place = [&](int token) { return size * cache.capacity * key_head + size * token; };
        const auto require_appended = [&](const char* what, const std::vector<float>& all, int qkv_head) {
            const auto got = all.begin() + place(position);
            const auto expected = qkv.begin() + size * qkv_head;
            require_close(what, {got, got + size}, {expected, expected + size});
        };
        require_appended("the newest key", keys, config.query_heads + key_head);
        require_appended("the newest value", values, config.query_heads + config.key_heads + key_head);

        const double* query = &qkv[size * head];
        Vector shares(position + 1);
        for (int token = 0; token <= position; ++token) {
            const double score = std::inner_product(query, query + size, &keys[place(token)], 0.0);
            shares[token] = std::exp(score / std::sqrt(config.head_size));
        }
        const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
        for (int token = 0; token <= position; ++token) {
            for (int i = 0; i < size; ++i) {
                out[size * head + i] += shares[token] / total * values[place(token) + i];
            }
        }
    }
    return out;
}

inline Vector mlp(const Layer& layer, const Vector& x) {
    Vector hidden = product(layer.gate, x);
    std::transform(hidden.begin(), hidden.end(), product(layer.up, x).begin(), hidden.begin(),
                   [](double gate, double up) { return gate / (1 + std::exp(-gate)) * up; });
    return product(layer.down, hidden);
}

// Throws std::runtime_error unless the latest step was a right and greedy one, at this position.
inline void require_step(const Weights& weights, const Sequence& sequence, int position) {
    if (sequence.position() != position + 1) {
        throw std::runtime_error("the position is " + std::to_string(sequence.position()) +
                                 " but should be " + std::to_string(position + 1));
    }
    const llm::Config& config = weights.config;
    const std::vector<int> tokens = sequence.tokens(position, 2);
    const std::vector<float> row =
        download(weights.embedding + static_cast<std::size_t>(tokens[0]) * config.width, config.width);
    Vector x(row.begin(), row.end());
    for (int number = 0; number < config.layers; ++number) {
        const Layer& layer = weights.layers[number];
        Vector qkv = product(layer.qkv, normed(x, layer.attention_norm, config));
        rotate(qkv, position, config);
        add(x,
            product(layer.attention_out, attention(qkv, sequence.state().caches[number], position, config)));
        add(x, mlp(layer, normed(x, layer.mlp_norm, config)));
    }
    const std::vector<float> logits = sequence.logits();
    require_close("the vector of logits", logits,
                  product(weights.head, normed(x, weights.final_norm, config)));
    if (tokens[1] != std::max_element(logits.begin(), logits.end()) - logits.begin()) {
        throw std::runtime_error("the last token is not the one with the largest logit");
    }
}

}  // namespace audit
