#include "plan.hpp"

#include <algorithm>
#include <cstddef>

#include <kit/ceil_div.hpp>

// Each stage prefetches up to twice this much of the next. On an H100, more gains nothing.
constexpr std::size_t most_bytes_ahead = 2 << 20;

static const bf16* values_of(const Matrix& matrix) {
    return std::get<Bf16Matrix>(matrix).values;
}

// A product whose second strand begins `distance` numbers after the first.
static Stage product_stage(Kind kind, int jobs, const Matrix& matrix, std::size_t distance) {
    Stage stage{};
    stage.kind = kind;
    stage.jobs = jobs;
    stage.cols = std::get<Bf16Matrix>(matrix).cols;
    stage.strands[0] = values_of(matrix);
    stage.strands[1] = values_of(matrix) + distance;
    return stage;
}

static Stage add_stage(const Matrix& matrix, const bf16* residual) {
    const auto [rows, cols, values] = std::get<Bf16Matrix>(matrix);
    Stage stage = product_stage(Kind::add, rows, matrix, cols / 2);
    stage.residual = residual;
    return stage;
}

static void look_ahead(Stage& stage, const Stage& next, std::size_t cache_bytes) {
    if (next.kind == Kind::attention) {
        // Of a long cache, these would be the first head's empty places.
        stage.ahead_bytes = cache_bytes <= most_bytes_ahead ? static_cast<int>(cache_bytes) : 0;
        stage.ahead[0] = next.keys;
        stage.ahead[1] = next.values;
        return;
    }
    const std::size_t strand_bytes = sizeof(bf16) * next.jobs * next.cols / (next.kind == Kind::add ? 2 : 1);
    stage.ahead_bytes = static_cast<int>(std::min(strand_bytes, most_bytes_ahead));
    const bool far_apart = next.kind == Kind::swiglu || next.kind == Kind::logits;
    stage.ahead[0] = next.strands[0];
    const std::size_t numbers = stage.ahead_bytes / sizeof(bf16);
    stage.ahead[1] = far_apart ? next.strands[1] : next.strands[0] + numbers;
}

bool Plan::takes(const Weights& weights) {
    const llm::Config& config = weights.config;
    return std::holds_alternative<Bf16Matrix>(weights.head) && config.head_size == head_size &&
           config.layers >= 1 && config.layers <= most_layers && config.width % chunk_size == 0 &&
           config.width <= most_width && config.mlp_width % (2 * chunk_size) == 0 &&
           config.mlp_width <= most_cols && config.query_heads <= most_cols / head_size;
}

Plan::Plan(const Weights& weights, const State& state, int blocks)
    : weights_(weights), state_(state), blocks_(blocks) {
    if (!takes(weights)) {
        return;
    }
    const llm::Config& config = weights.config;
    const std::size_t width = config.width;
    const int queries = config.query_heads * head_size;
    const int keys = config.key_heads * head_size;
    const int capacity = state.caches.front().capacity;
    turns_ = kit::DeviceBuffer<float2>(head_size / 2);
    results_ = kit::DeviceBuffer<bf16>(config.layers * (2 * (queries + keys + width) + config.mlp_width));
    common_ = {config.query_heads, config.key_heads, capacity,      config.vocabulary,
               config.epsilon,     state.position,   turns_.data(), state.logits};

    const bf16* latest = state.residual;
    bf16* unused = results_.data();
    const auto append = [&](Stage stage, const bf16* gains, int outputs, KvCache cache = {}) {
        stage.in = latest;
        stage.out = unused;
        stage.gains = gains;
        stage.keys = cache.keys;
        stage.values = cache.values;
        stages_.push_back(stage);
        latest = unused;
        unused += outputs;
    };
    for (int number = 0; number < config.layers; ++number) {
        const Layer& layer = weights.layers[number];
        const KvCache cache = state.caches[number];
        const bf16* residual = latest;
        append(product_stage(Kind::qkv, queries / 2 + keys, layer.qkv, head_size / 2 * width),
               layer.attention_norm, queries + 2 * keys, cache);
        Stage attention{};
        attention.kind = Kind::attention;
        append(attention, nullptr, queries, cache);
        append(add_stage(layer.attention_out, residual), nullptr, config.width);

        residual = latest;
        Stage gated = product_stage(Kind::swiglu, config.mlp_width, layer.gate, 0);
        gated.strands[1] = values_of(layer.up);
        append(gated, layer.mlp_norm, config.mlp_width);
        append(add_stage(layer.down, residual), nullptr, config.width);
    }
    append(product_stage(Kind::logits, kit::ceil_div(config.vocabulary, 2), weights.head,
                         config.vocabulary / 2 * width),
           weights.final_norm, 0);

    for (std::size_t i = 0; i + 1 < stages_.size(); ++i) {
        look_ahead(stages_[i], stages_[i + 1], sizeof(bf16) * keys * capacity);
    }
    stages_on_device_ = kit::DeviceBuffer<Stage>(stages_);
}

// Fetches the token's vector, and works out RoPE's angles once for all layers.
static __global__ void begin(int width, const bf16* embedding, const double* frequencies, const int* tokens,
                             const int* position, bf16* vector, float2* turns) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width) {
        // The way through a float changes no number, and gives every NaN the same bits: see flags.cu.
        const std::size_t token = tokens[*position];
        vector[i] = __float2bfloat16(__bfloat162float(embedding[token * width + i]));
    }
    if (i < head_size / 2) {
        const double angle = *position * frequencies[i];
        turns[i] = {static_cast<float>(cos(angle)), static_cast<float>(sin(angle))};
    }
}

static __global__ void advance(int* tokens, int* position, const int* drawn) {
    const int next = *position + 1;
    if (drawn != nullptr) {
        tokens[next] = *drawn;
    }
    *position = next;
}

void Plan::launch(std::optional<Sampling> sampling, cudaStream_t stream,
                  const std::function<void(int)>& launch_stages) const {
    if (stages_.empty()) {
        launch_step(weights_, state_, sampling, stream);
        return;
    }
    const llm::Config& config = weights_.config;
    begin<<<kit::ceil_div(config.width, threads), threads, 0, stream>>>(
        config.width, weights_.embedding, weights_.frequencies, state_.tokens, state_.position,
        state_.residual, turns_.data());
    launch_stages(static_cast<int>(stages_.size()) - (sampling ? 0 : 1));
    if (sampling) {
        sample(config.vocabulary, state_.logits, *sampling, state_.position, state_.sample_scratch,
               state_.drawn, stream);
    }
    advance<<<1, 1, 0, stream>>>(state_.tokens, state_.position, sampling ? state_.drawn : nullptr);
    CUDA_CHECK(cudaGetLastError());
}
