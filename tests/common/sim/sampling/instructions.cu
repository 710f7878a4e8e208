// Instructions and chains of kernels that are small enough to count by hand.
#include <cuda_fp16.h>
#include <mma.h>

#include <algorithm>

#include "expect.hpp"

using Real = double;

constexpr int line_of_polynomial = __LINE__ + 6;

template <typename T>
__global__ void polynomial(T* x, int terms) {
    T sum = x[threadIdx.x];
    for (int i = 0; i < terms; ++i) {
        sum = sum * sum + T(0.25);
    }
    x[threadIdx.x] = sum;
}

__global__ void functions(float* x, int* whole, int by) {
    const float v = x[threadIdx.x];
    x[threadIdx.x] = expf(v) + __expf(v + 1) + rsqrtf(v) + sqrtf(v + 2) + logf(v) / v;
    whole[threadIdx.x] = static_cast<int>(v) / by + static_cast<int>(v) % by + whole[threadIdx.x] / 7;
}

__global__ void hash(unsigned* x, int rounds) {
    unsigned h = threadIdx.x;
    for (int i = 0; i < rounds; ++i) {
        h = (h ^ (h >> 15)) * 2654435761U;
    }
    x[threadIdx.x] = h;
}

__global__ void doubling(unsigned* x) {
    for (unsigned apart = 1; apart < 256; apart *= 2) {
        x[threadIdx.x] += threadIdx.x % (2 * apart);
        __syncthreads();
    }
}

__global__ void outer_product(const half* x, float* y) {
    float sum = 0;
    for (int i = 0; i < 8; ++i) {
        for (int j = 8; j < 16; ++j) {
            sum += __half2float(x[i]) * __half2float(x[j]);
        }
    }
    *y = sum;
}

__global__ void pairs(__half2* x) {
    const __half2 v = x[threadIdx.x];
    x[threadIdx.x] = __hfma2(v, v, v) + v;
}

// The lanes that have the same low bits go one way.
__global__ void ways(float* x, unsigned low_bits) {
    float v = x[threadIdx.x];
    for (int turn = 0; turn < 100; ++turn) {
        if ((threadIdx.x & low_bits) == 0) {
            v = sinf(v);
            continue;
        }
        v = logf(v);
    }
    x[threadIdx.x] = v;
}

__global__ void sum_of_block(float* x) {
    __shared__ float sums[2];
    float v = x[threadIdx.x];
    for (int apart = 16; apart > 0; apart /= 2) {
        v += __shfl_xor_sync(~0U, v, apart);
    }
    sums[threadIdx.x / 32] = v;
    __syncthreads();
    x[threadIdx.x] = sums[0] + sums[1];
}

__global__ void product(const half* a, float* c) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 1);
    load_matrix_sync(left, a, 16);
    load_matrix_sync(right, a, 16);
    mma_sync(sums, left, right, sums);
    store_matrix_sync(c, sums, 16, mem_row_major);
}

__global__ void independent_loads(const int* x, int* sum) {
    int total = 0;
    for (int i = 0; i < 8; ++i) {
        total += x[i * 32];
    }
    *sum = total;
}

__global__ void dependent_loads(const int* x, int* sum) {
    int at = 0;
    for (int i = 0; i < 8; ++i) {
        at = x[at + (i * 32)];
    }
    *sum = at;
}

template <typename In, typename Out>
__global__ void copy_eight(In from, Out to) {
    for (int i = 0; i < 8; ++i) {
        to[i * 32] = from[i * 32];
    }
}

void count_arithmetic() {
    const Array<float> x(256);
    polynomial<float><<<2, 48>>>(x, 100);
    EXPECT(last().total.fp32, 4 * 100);
    EXPECT(last().total.flops, 96 * 200);
    EXPECT_NEAR(last().mean_block.steps, 100, 0.25);  // and the loop's jumps
    const auto lines = last().lines;
    EXPECT(std::count_if(lines.begin(), lines.end(),
                         [](const sim::LineWork& line) {
                             return line.where.line == line_of_polynomial && line.work.fp32 == 400;
                         }),
           1);
    polynomial<Real><<<1, 32>>>(Array<Real>(32), 100);
    EXPECT(last().total.fp64, 100);
    EXPECT(last().total.fp32, 0);

    functions<<<1, 32>>>(x, Array<int>(32), 3);
    const sim::Work calls = last().total;
    EXPECT(calls.special, 2);
    for (const double count : {calls.fp32_exps, calls.fp32_roots, calls.fp32_logs, calls.fp32_divisions,
                               calls.int32_divisions, calls.conversions}) {
        EXPECT(count, 1);
    }
    hash<<<1, 32>>>(Array<unsigned>(32), 1000);
    EXPECT_NEAR(last().total.integer, 3000, 0.05);
    doubling<<<1, 32>>>(Array<unsigned>(32));
    EXPECT(last().total.int32_divisions + last().total.branches, 0);
    outer_product<<<1, 1>>>(Array<half>(16), x);
    EXPECT(last().total.integer, 16);
    pairs<<<1, 32>>>(Array<__half2>(32));
    EXPECT(last().total.half, 2);
    EXPECT(last().total.fp64 + last().total.conversions, 0);
}

void count_warps() {
    const Array<float> x(256);
    ways<<<1, 32>>>(x, 0);
    EXPECT(last().total.fp32_sines + last().total.fp32_logs, 100);
    ways<<<1, 32>>>(x, 1);
    EXPECT(last().total.fp32_sines + last().total.fp32_logs, 200);

    sum_of_block<<<3, 64>>>(x);
    EXPECT(last().total.shuffles, 6 * 5);
    EXPECT(last().total.barriers, 6);
    EXPECT(last().mean_block.barriers, 1);
    EXPECT(last().mean_block.near_waits, 5 + 1);

    product<<<1, 32>>>(Array<half>(256), x);
    EXPECT(last().total.products, 1);
    EXPECT(last().total.tensor_half, 16 * 16 * 16);
    cudaDeviceSynchronize();
    EXPECT(x[255], 1);
}

void count_waits() {
    const Array<int> x(256);
    const Array<int> y(256);
    independent_loads<<<1, 1>>>(x, y);
    EXPECT(last().longest_block.far_waits, 1);
    dependent_loads<<<1, 1>>>(x, y);
    EXPECT(last().longest_block.far_waits, 8);
    copy_eight<const int*, int*><<<1, 1>>>(x, y);
    EXPECT(last().longest_block.far_waits, 8);
    copy_eight<const int* __restrict__, int* __restrict__><<<1, 1>>>(x, y);
    EXPECT(last().longest_block.far_waits, 1);
}

int main() {
    count_arithmetic();
    count_warps();
    count_waits();
    FINISH(misses == 0);
}
