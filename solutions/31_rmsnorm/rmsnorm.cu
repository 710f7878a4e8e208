#include <algorithm>
#include <cstdint>

#include "block_sum.cuh"
#include "rmsnorm.hpp"

namespace {

constexpr int most_threads = 1024;

// Neighbouring elements. The alignment lets one instruction load or store them all.
template <int width>
struct alignas(width * sizeof(bf16)) Pack {
    bf16 at[width];
};

// A block takes a row, which is `packs` packs long.
template <int width>
__global__ void __launch_bounds__(most_threads)
    add_and_normalise(size_t packs, const Pack<width>* __restrict__ x, Pack<width>* __restrict__ residual,
                      const Pack<width>* __restrict__ weight, float epsilon, Pack<width>* __restrict__ out) {
    x += blockIdx.x * packs;
    residual += blockIdx.x * packs;
    out += blockIdx.x * packs;

    Pack<width> kept{};
    float squares = 0;
    for (size_t i = threadIdx.x; i < packs; i += blockDim.x) {
        const Pack<width> added = x[i];
        kept = residual[i];
        for (int j = 0; j < width; ++j) {
            kept.at[j] = __float2bfloat16(__bfloat162float(kept.at[j]) + __bfloat162float(added.at[j]));
            const float value = __bfloat162float(kept.at[j]);
            squares += value * value;
        }
        residual[i] = kept;
    }
    const float scale = rsqrtf(block_sum(squares) / static_cast<float>(packs * width) + epsilon);

    for (size_t i = threadIdx.x; i < packs; i += blockDim.x) {
        // A thread with one pack still has it in registers. One with several reads back what it wrote itself.
        if (packs > blockDim.x) {
            kept = residual[i];
        }
        const Pack<width> factors = weight[i];
        for (int j = 0; j < width; ++j) {
            kept.at[j] =
                __float2bfloat16(__bfloat162float(kept.at[j]) * scale * __bfloat162float(factors.at[j]));
        }
        out[i] = kept;
    }
}

template <int width>
void launch(int rows, int cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon, bf16* out,
            cudaStream_t stream) {
    using Packed = Pack<width>;
    const int packs = cols / width;
    const int threads = (std::min(packs, most_threads) + 31) / 32 * 32;  // a thread a pack, in whole warps
    add_and_normalise<width><<<rows, threads, 0, stream>>>(
        packs, reinterpret_cast<const Packed*>(x), reinterpret_cast<Packed*>(residual),
        reinterpret_cast<const Packed*>(weight), epsilon, reinterpret_cast<Packed*>(out));
}

bool is_aligned(const bf16* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer) % sizeof(Pack<8>) == 0;
}

}  // namespace

void add_rmsnorm(int rows, int cols, const bf16* x, bf16* residual, const bf16* weight, float epsilon,
                 bf16* out, cudaStream_t stream) {
    if (rows <= 0 || cols <= 0) {
        return;
    }
    // If the first row is aligned and is whole packs, every row is aligned.
    if (cols % 8 == 0 && is_aligned(x) && is_aligned(residual) && is_aligned(weight) && is_aligned(out)) {
        launch<8>(rows, cols, x, residual, weight, epsilon, out, stream);
    } else {
        launch<1>(rows, cols, x, residual, weight, epsilon, out, stream);
    }
}
