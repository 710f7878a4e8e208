// The lesson's multiply with four elements a thread, all loaded before the first is used.
#include "four_each.hpp"

#include <nd/cuda/input.cuh>
#include <nd/cuda/launch.hpp>

namespace {

constexpr int threads = 256;
constexpr int each = 4;

__global__ void __launch_bounds__(threads)
    four_each_kernel(nd::Input a, nd::Input b, nd::Index count, float* out) {
    // A thread's elements lie a block apart, so the lanes of a warp are side by side in every load.
    const nd::Index first = nd::Index{blockIdx.x} * threads * each + threadIdx.x;
    float left[each];
    float right[each];
#pragma unroll
    for (int k = 0; k < each; ++k) {
        // Past the end, a thread loads the last element and drops it.
        const nd::Index i = first + k * threads < count ? first + k * threads : count - 1;
        left[k] = a[i];
        right[k] = b[i];
    }
#pragma unroll
    for (int k = 0; k < each; ++k) {
        if (first + k * threads < count) {
            out[first + k * threads] = left[k] * right[k];
        }
    }
}

}  // namespace

void launch_multiply_four_each(const nd::Input& a, const nd::Input& b, nd::Index count, float* out) {
    const unsigned blocks = nd::blocks_for(count, threads * each);
    four_each_kernel<<<blocks, threads>>>(a, b, count, out);
    nd::launched("four_each_kernel", blocks, threads);
}
