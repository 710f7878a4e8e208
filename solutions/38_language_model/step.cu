#include <kit/ceil_div.hpp>
#include <kit/error.hpp>

#include "rmsnorm.hpp"
#include "step.hpp"

// The token's vector starts as its row of the embedding. The first norm adds `update` to `residual`, as every
// norm does, so the row goes into the one and zeros into the other.
static __global__ void embed(int width, const bf16* embedding, const int* tokens, const int* position,
                             bf16* update, bf16* residual) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width) {
        const size_t token = tokens[*position];
        update[i] = embedding[token * width + i];
        residual[i] = __float2bfloat16(0.0f);
    }
}

// The last kernel of a step, since all the others must see the old position.
static __global__ void advance(int* tokens, int* position, const int* drawn) {
    const int next = *position + 1;
    if (drawn != nullptr) {
        tokens[next] = *drawn;
    }
    *position = next;
}

// Each half leaves its result in `update`, and the norm after it adds that to the residual.
static void launch_layer(const Weights& weights, int number, const State& state, cudaStream_t stream) {
    const llm::Config& config = weights.config;
    const Layer& layer = weights.layers[number];
    const KvCache cache = state.caches[number];
    const Heads heads = heads_of(config);

    add_rmsnorm(1, config.width, state.update, state.residual, layer.attention_norm, config.epsilon,
                state.normed, stream);
    matvec(layer.qkv, state.normed, state.qkv, stream);
    rope_and_append(heads, weights.frequencies, state.position, state.qkv, cache, stream);
    attend(heads, state.position, state.qkv, cache, state.attend_scratch, state.attended, stream);
    matvec(layer.attention_out, state.attended, state.update, stream);

    add_rmsnorm(1, config.width, state.update, state.residual, layer.mlp_norm, config.epsilon, state.normed,
                stream);
    swiglu(layer.gate, layer.up, state.normed, state.hidden, stream);
    matvec(layer.down, state.hidden, state.update, stream);
}

void launch_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                 cudaStream_t stream) {
    const llm::Config& config = weights.config;
    const int threads = 128;
    embed<<<kit::ceil_div(config.width, threads), threads, 0, stream>>>(
        config.width, weights.embedding, state.tokens, state.position, state.update, state.residual);
    CUDA_CHECK(cudaGetLastError());

    for (int number = 0; number < config.layers; ++number) {
        launch_layer(weights, number, state, stream);
    }

    // The head is the largest matrix of all, and within a prompt nobody needs its answer.
    if (sampling) {
        add_rmsnorm(1, config.width, state.update, state.residual, weights.final_norm, config.epsilon,
                    state.normed, stream);
        matvec(weights.head, state.normed, state.logits, stream);
        sample(config.vocabulary, state.logits, *sampling, state.position, state.sample_scratch, state.drawn,
               stream);
    }
    advance<<<1, 1, 0, stream>>>(state.tokens, state.position, sampling ? state.drawn : nullptr);
    CUDA_CHECK(cudaGetLastError());
}

// There is no warm-up, which would move the position on. None is needed, since our kernels allocate nothing.
cudaGraphExec_t capture_step(const Weights& weights, const State& state, std::optional<Sampling> sampling,
                             cudaStream_t stream) {
    cudaGraph_t graph = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launch_step(weights, state, sampling, stream);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));

    cudaGraphExec_t step = nullptr;
    CUDA_CHECK(cudaGraphInstantiate(&step, graph));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return step;
}

// Each step finds its token and its position where the one before it left them.
void run_steps(cudaGraphExec_t step, int count, cudaStream_t stream) {
    for (int i = 0; i < count; ++i) {
        CUDA_CHECK(cudaGraphLaunch(step, stream));
    }
}
