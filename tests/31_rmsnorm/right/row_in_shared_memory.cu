// Keeps a row in shared memory, works on pairs, and rounds before it multiplies by the weight. Any
// row that is odd or long goes to a second kernel.
#include <cstdint>

#include "block_sum.cuh"
#include "rmsnorm.hpp"

constexpr int threads = 128;

struct alignas(16) Pairs {
    __nv_bfloat162 at[4];
};

static __global__ void kept(int count, const Pairs* x, Pairs* residual, const Pairs* weight, float epsilon,
                            Pairs* out) {
    extern __shared__ Pairs row[];
    const size_t start = static_cast<size_t>(blockIdx.x) * count;
    float squares = 0;
    for (int i = threadIdx.x; i < count; i += threads) {
        const Pairs added = x[start + i];
        Pairs sums = residual[start + i];
        for (int j = 0; j < 4; ++j) {
            sums.at[j] = __hadd2(sums.at[j], added.at[j]);
            const float2 pair = __bfloat1622float2(sums.at[j]);
            squares += pair.x * pair.x + pair.y * pair.y;
        }
        row[i] = sums;
        residual[start + i] = sums;
    }
    const float root = sqrtf(block_sum(squares) / static_cast<float>(8 * count) + epsilon);
    for (int i = threadIdx.x; i < count; i += threads) {
        Pairs results = weight[i];
        for (int j = 0; j < 4; ++j) {
            const float2 pair = __bfloat1622float2(row[i].at[j]);
            results.at[j] = __hmul2(results.at[j], __floats2bfloat162_rn(pair.x / root, pair.y / root));
        }
        out[start + i] = results;
    }
}

static __global__ void plain(size_t cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                             bf16* out) {
    const size_t start = blockIdx.x * cols;
    float squares = 0;
    for (size_t i = threadIdx.x; i < cols; i += threads) {
        const float sum = __bfloat162float(residual[start + i]) + __bfloat162float(x[start + i]);
        residual[start + i] = __float2bfloat16(sum);
        squares += sum * sum;
    }
    const float root = sqrtf(block_sum(squares) / static_cast<float>(cols) + epsilon);
    for (size_t i = threadIdx.x; i < cols; i += threads) {
        out[start + i] = __hmul(weight[i], __float2bfloat16(__bfloat162float(residual[start + i]) / root));
    }
}

void add_rmsnorm(int rows, int cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                 bf16* out, cudaStream_t stream) {
    if (rows == 0) {
        return;
    }
    const auto bits = [](const bf16* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
    const size_t row_bytes = cols * sizeof(bf16);
    if ((bits(x) | bits(residual) | bits(weight) | bits(out) | row_bytes) % 16 == 0 && cols <= 16'384) {
        kept<<<rows, threads, row_bytes, stream>>>(
            cols / 8, reinterpret_cast<const Pairs*>(x), reinterpret_cast<Pairs*>(residual),
            reinterpret_cast<const Pairs*>(weight), epsilon, reinterpret_cast<Pairs*>(out));
    } else {
        plain<<<rows, threads, 0, stream>>>(cols, x, residual, weight, epsilon, out);
    }
}
