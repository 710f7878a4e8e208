// The traffic of kernels that are small enough to count by hand.
#include "expect.hpp"

__constant__ float weights[32];

__global__ void strided_copy(const float* x, float* y, int stride) {
    const unsigned i = (blockIdx.x * blockDim.x + threadIdx.x) * stride;
    y[i] = x[i];
}

__global__ void reread(const float* x, float* y, int floats, int times) {
    float sum = 0;
    for (int time = 0; time < times; ++time) {
        for (int i = threadIdx.x; i < floats; i += 32) {
            sum += x[i];
        }
    }
    y[threadIdx.x] = sum;
}

template <int Width>
__global__ void tile(float* y) {
    __shared__ float values[32][Width];
    values[threadIdx.x][0] = y[threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = values[0][0] + values[0][1] + values[0][2] + values[0][3];
}

__global__ void weigh(float* y) {
    y[threadIdx.x] = weights[3] * weights[threadIdx.x % 4];
}

__global__ void private_sums(float* y, int count, int which) {
    float indexed[16] = {};
    float unrolled[16];
    for (int i = 0; i < 16; ++i) {
        unrolled[i] = y[i];
    }
    for (int i = 0; i < count; ++i) {
        indexed[i % 16] += unrolled[5];
    }
    y[threadIdx.x] = indexed[which];
}

__global__ void private_counts(int* y, int count) {
    int counts[16] = {};
    for (int i = 0; i < count; ++i) {
        int* own = counts + (threadIdx.x + i) % 16;
        *own += 1;
    }
    y[threadIdx.x] = counts[0];
}

template <typename T>
__global__ void add_to_one(T* sum) {
    atomicAdd(sum, T(2));
}

__global__ void add_to_bins(int* bins, unsigned count) {
    __shared__ int own[32];
    atomicAdd(&own[threadIdx.x % count], 2);
    atomicAdd(&bins[threadIdx.x % count], 2);
}

void count_global_memory() {
    const Array<float> x(1 << 20);
    const Array<float> y(1 << 20);
    strided_copy<<<8, 128>>>(x, y, 1);
    sim::Work work = last().total;
    EXPECT(work.global_requests, 64);
    EXPECT(work.global_passes, 64);
    EXPECT(work.l2_read_sectors, 128);
    EXPECT(work.memory_read_bytes, 4096);
    EXPECT(work.memory_write_bytes, 4096);
    EXPECT(work.memory_lone_bytes + work.l2_partial_sectors, 0);

    strided_copy<<<8, 128>>>(x, y, 32);
    work = last().total;
    EXPECT(work.global_passes, 2048);
    EXPECT(work.l2_partial_sectors, 1024);
    EXPECT(work.memory_read_bytes, 2 * 1024 * 32);
    EXPECT(work.memory_lone_bytes, 3 * 1024 * 32);

    reread<<<1, 32>>>(x, y, 1024, 3);
    EXPECT(last().total.l2_read_sectors, 128);
    reread<<<1, 32>>>(x, y, 1 << 18, 3);
    EXPECT(last().total.l2_read_sectors, 3 << 15);
    EXPECT(last().total.memory_read_bytes, 4 << 18);
}

void count_near_memory() {
    const Array<float> y(32);
    tile<32><<<1, 32>>>(y);
    EXPECT(last().total.shared_requests, 2);  // the four loads are one
    EXPECT(last().total.shared_conflicts, 31);
    tile<33><<<1, 32>>>(y);
    EXPECT(last().total.shared_conflicts, 0);

    weigh<<<1, 32>>>(y);
    EXPECT(last().total.constant_passes, 4);

    private_sums<<<1, 32>>>(y, 100, 3);
    EXPECT(last().local_bytes, 64);
    EXPECT_NEAR(last().total.local_loads, 101, 0.01);
    EXPECT_NEAR(last().total.local_stores, 101, 0.01);
    private_counts<<<1, 32>>>(Array<int>(32), 100);
    EXPECT_NEAR(last().total.local_stores, 100 * 16, 0.15);
}

void count_atomics() {
    add_to_one<int><<<10, 64>>>(Array<int>(1));
    EXPECT(last().total.atomic_lanes, 640);
    EXPECT(last().busiest_sector_turns, 20);
    add_to_one<float><<<10, 64>>>(Array<float>(1));
    EXPECT(last().total.float_atomic_turns, 640);
    EXPECT(last().busiest_sector_turns, 640);

    add_to_bins<<<10, 32>>>(Array<int>(16), 16);
    EXPECT(last().total.shared_atomic_passes, 10 * 2);
    EXPECT(last().total.atomic_sectors, 10 * 2);
    EXPECT(last().busiest_sector_turns, 10 * 2);
    EXPECT(last().busiest_line_turns, 10 * 4);
}

int main() {
    count_global_memory();
    count_near_memory();
    count_atomics();
    FINISH(misses == 0);
}
