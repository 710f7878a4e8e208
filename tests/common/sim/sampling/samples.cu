// Launches that are far too large to run whole. Their counts must be near what the whole would have.
#include <cooperative_groups.h>

#include "expect.hpp"

__global__ void triangle(float* y, int turns) {
    if (blockIdx.x > blockIdx.y) {
        return;
    }
    float v = y[0];
    for (int i = 0; i < turns; ++i) {
        v = v * v + 1;
    }
    y[1] = v;
}

__global__ void one_long_block(float* y, int turns) {
    float v = y[0];
    for (int i = 0; i < (blockIdx.x == 54321 ? 10'000 : 1) * turns; ++i) {
        v = v * v + 1;
    }
    y[1] = v;
}

__global__ void matmul(const float* a, const float* b, float* c, int n, int depth) {
    const unsigned x = blockIdx.x * 16 + threadIdx.x;
    const unsigned y = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < depth; ++k) {
        sum += a[y * depth + k] * b[k * n + x];
    }
    c[y * n + x] = sum;
}

__global__ void gather(const float* table, unsigned size, float* y) {
    unsigned hash = (blockIdx.x * blockDim.x + threadIdx.x) * 2654435761U;
    hash = (hash ^ (hash >> 15)) * 2246822519U;
    atomicAdd(y, table[(hash ^ (hash >> 13)) % size]);
}

__global__ void number(int* ones) {
    ones[static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x] = 1;
}

// Each block takes one tile from the counter, or as many as it can.
__global__ void take_tiles(unsigned* counter, float* y, unsigned tiles, bool goes_on) {
    __shared__ unsigned tile;
    do {
        __syncthreads();
        if (threadIdx.x == 0) {
            tile = atomicAdd(counter, 1);
        }
        __syncthreads();
        if (tile < tiles) {
            y[tile * blockDim.x + threadIdx.x] = 1;
        }
    } while (goes_on && tile < tiles);
}

// Divides by zero wherever a sample has left the ones out.
__global__ void divide(const int* ones, int* y) {
    y[blockIdx.x] = y[blockIdx.x] / ones[blockIdx.x * 1000003];
}

__global__ void look_back(volatile int* flags) {
    while (threadIdx.x == 0 && blockIdx.x > 0 && flags[blockIdx.x - 1] == 0) {
    }
    __syncthreads();
    flags[blockIdx.x] = 1;
}

__global__ void phases(float* y) {
    for (int phase = 0; phase < 3; ++phase) {
        y[blockIdx.x * blockDim.x + threadIdx.x] += 1;
        cooperative_groups::this_grid().sync();
    }
}

__global__ void long_loop(int* y, int turns) {
    for (int i = 0; i < turns; ++i) {
        y[i % 1024] += 1;
    }
}

template <typename T>
T* allocated(std::size_t count) {
    T* memory = nullptr;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

void scale_counts(float* x, float* y, float* z) {
    triangle<<<dim3(4000, 4000), 32>>>(y, 100);
    EXPECT(last().blocks_run < last().grid.count() / 100, true);
    EXPECT_NEAR(last().total.fp32, 2000 * 4001 * 100.0, 0.02);
    EXPECT_NEAR(last().longest_block.steps, 2 * last().mean_block.steps, 0.1);

    one_long_block<<<100'000, 8>>>(y, 100);
    EXPECT(last().blocks_run, 100'000);
    EXPECT_NEAR(last().total.fp32, 109'999 * 100, 0.01);
    EXPECT_NEAR(last().longest_block.steps / last().mean_block.steps, 10'000 / 1.1, 0.1);

    // Both factors fit into the L2 cache.
    matmul<<<dim3(512, 512), dim3(16, 16)>>>(x, y, z, 8192, 128);
    EXPECT(last().total.fp32, 8192.0 * 8192 * 128 / 32);
    EXPECT_NEAR(last().total.memory_read_bytes, 2 * 8192 * 128 * 4, 0.02);
    EXPECT_NEAR(last().total.memory_write_bytes, 8192.0 * 8192 * 4, 0.02);

    constexpr double threads = 1 << 30;
    gather<<<1 << 22, 256>>>(x, 1 << 20, y);
    EXPECT_NEAR(last().total.memory_read_bytes, 4 << 20, 0.02);
    EXPECT_NEAR(last().busiest_sector_turns, threads, 0.001);
    gather<<<1 << 22, 256>>>(x, 16'000'000, y);  // a quarter fits
    EXPECT_NEAR(last().total.memory_read_bytes, 0.75 * threads * 32, 0.05);
}

void leave_unwritten() {
    int* ones = allocated<int>(1 << 30);
    const Array<int> y(1024);
    for (int i = 0; i < 100; ++i) {
        number<<<1 << 22, 256>>>(ones);
    }
    EXPECT(last().is_repeat, true);
    EXPECT_NEAR(last().total.memory_write_bytes, 4.0 * (1 << 30), 0.01);
    divide<<<1000, 1>>>(ones, y);
    EXPECT(last().depends_on == "number", true);
    cudaFree(ones);

    long_loop<<<1, 1>>>(y, 1024 * 20'000);
    EXPECT_NEAR(last().total.global_requests, 2 * 1024 * 20'000, 0.001);
    EXPECT(last().depends_on == "divide", true);
    cudaMemset(y, 0, 1024 * sizeof(int));
    long_loop<<<1, 1>>>(y, 1000);
    EXPECT(last().depends_on.empty(), true);
}

void wait_for_blocks(float* y, int* flags) {
    look_back<<<1 << 26, 64>>>(flags);
    EXPECT(last().blocks_wait && !last().is_cut_short, true);
    EXPECT(last().total.barriers, 2 << 26);

    take_tiles<<<1 << 21, 256>>>(Array<unsigned>(1), y, 1 << 21, false);
    EXPECT_NEAR(last().total.memory_write_bytes, 4.0 * (1 << 29), 0.01);
    take_tiles<<<100, 256>>>(Array<unsigned>(1), y, 1000, true);
    EXPECT(last().longest_block.barriers, 2 * 11);

    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    EXPECT(card.multiProcessorCount, 100);
    void* arguments[] = {&y};
    cudaLaunchCooperativeKernel(phases, 8 * card.multiProcessorCount, 256, arguments);
    EXPECT(last().mean_block.grid_syncs, 3);
    EXPECT(last().total.fp32, 800 * 8 * 3);
}

int main() {
    float* x = allocated<float>(1 << 29);
    float* y = allocated<float>(1 << 29);
    float* z = allocated<float>(1 << 29);
    int* flags = allocated<int>(1 << 29);
    scale_counts(x, y, z);
    leave_unwritten();
    wait_for_blocks(y, flags);
    for (void* memory : std::initializer_list<void*>{x, y, z, flags}) {
        cudaFree(memory);
    }
    FINISH(misses == 0);
}
