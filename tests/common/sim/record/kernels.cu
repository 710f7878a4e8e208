#include "kernels.hpp"

__global__ void fill_kernel(int stride, int n, float* data) {
    const int i = (blockIdx.x * blockDim.x + threadIdx.x) * stride;
    if (i < n) {
        data[i] = 1;
    }
}

__global__ void column_kernel(int row_length, float* data) {
    __shared__ float tile[32 * 33];
    tile[threadIdx.x * row_length] = 1;
    __syncthreads();
    data[threadIdx.x] = tile[0];
}

__global__ void turns_kernel(int* next, int* turns) {
    turns[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(next, 1);
}

void fill_every(int stride, int n, float* data, cudaStream_t stream) {
    fill_kernel<<<(n / stride + 63) / 64, 64, 0, stream>>>(stride, n, data);
}

void fill_columns(int row_length, float* data) {
    column_kernel<<<1, 32>>>(row_length, data);
}

void take_turns(int blocks, int threads, int* next, int* turns) {
    turns_kernel<<<blocks, threads>>>(next, turns);
}

void fill_on_host(int n, float* data) {
    for (int i = 0; i < n; ++i) {
        data[i] = 2;
    }
}

float sum_on_host(int n, const float* data) {
    float sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += data[i];
    }
    return sum;
}
