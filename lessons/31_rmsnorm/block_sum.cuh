#pragma once

// Gives every thread the sum of `value` over its block, as in lesson 23. All of the block's threads must make
// the call. The block has one dimension, and whole warps. It takes 128 bytes of shared memory.
static __device__ float block_sum(float value) {
    const auto warp_sum = [](float x) {
        for (int bit = 1; bit < 32; bit *= 2) {
            x += __shfl_xor_sync(0xffffffff, x, bit);
        }
        return x;
    };
    __shared__ float of_warp[32];
    const unsigned lane = threadIdx.x % 32;
    value = warp_sum(value);
    __syncthreads();  // an earlier call has finished reading of_warp
    if (lane == 0) {
        of_warp[threadIdx.x / 32] = value;
    }
    __syncthreads();  // every warp has written its sum
    return warp_sum(lane < blockDim.x / 32 ? of_warp[lane] : 0);
}
