#include "sequence.hpp"

#include <kit/buffer.hpp>
#include <kit/error.hpp>

#include "sampling.hpp"

template <typename T>
static std::vector<T> download(const T* array, std::size_t count) {
    std::vector<T> values(count);
    CUDA_CHECK(cudaMemcpy(values.data(), array, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
}

template <typename T>
T* Sequence::allocate(std::size_t count) {
    const auto array = std::make_shared<kit::DeviceBuffer<T>>(count);
    arrays_.push_back(array);
    return array->data();
}

Sequence::Sequence(const llm::Config& config, int capacity) : vocabulary_(config.vocabulary) {
    const std::size_t places = capacity;
    const std::size_t queries = static_cast<std::size_t>(config.query_heads) * config.head_size;
    const std::size_t keys = static_cast<std::size_t>(config.key_heads) * config.head_size;
    state_.tokens = allocate<int>(places + 1);
    state_.position = allocate<int>(1);
    for (int layer = 0; layer < config.layers; ++layer) {
        state_.caches.push_back({allocate<bf16>(places * keys), allocate<bf16>(places * keys), capacity});
    }
    state_.residual = allocate<bf16>(config.width);
    state_.update = allocate<bf16>(config.width);
    state_.normed = allocate<bf16>(config.width);
    state_.qkv = allocate<bf16>(queries + 2 * keys);
    state_.attended = allocate<bf16>(queries);
    state_.hidden = allocate<bf16>(config.mlp_width);
    state_.logits = allocate<float>(config.vocabulary);
    state_.drawn = allocate<int>(1);
    state_.attend_scratch = allocate<float>(attend_scratch_floats(heads_of(config), capacity));
    state_.sample_scratch = allocate<std::byte>(sample_scratch_bytes(config.vocabulary));
    set_tokens(0, std::vector<int>(places + 1));
    set_position(0);
}

int Sequence::position() const {
    return download(state_.position, 1).front();
}

void Sequence::set_position(int position) {
    CUDA_CHECK(cudaMemcpy(state_.position, &position, sizeof(int), cudaMemcpyHostToDevice));
}

std::vector<int> Sequence::tokens(int first, int count) const {
    return download(state_.tokens + first, count);
}

void Sequence::set_tokens(int first, const std::vector<int>& tokens) {
    CUDA_CHECK(cudaMemcpy(state_.tokens + first, tokens.data(), tokens.size() * sizeof(int),
                          cudaMemcpyHostToDevice));
}

std::vector<float> Sequence::logits() const {
    return download(state_.logits, vocabulary_);
}

double cache_bytes(const llm::Config& config, int capacity) {
    return 2.0 * config.layers * config.key_heads * config.head_size * capacity * sizeof(bf16);
}
