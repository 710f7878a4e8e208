// Kernels that only move data: sizes, shapes of the launch, strides, gathers and scatters.
#include "../timed.hpp"

constexpr int n = 1 << 24;

template <typename T>
__global__ void copy(int count, const T* x, T* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = x[i];
    }
}

__global__ void fill(float* y) {
    y[blockIdx.x * blockDim.x + threadIdx.x] = 1.5F;
}

__global__ void copy_in_turns(int count, const float* x, float* y) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        y[i] = x[i];
    }
}

__global__ void copy_runs(int run, const float* x, float* y) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * run;
    for (int i = first; i < first + run; ++i) {
        y[i] = x[i];
    }
}

__global__ void sum_in_turns(int count, const float* x, float* y) {
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        sum += x[i];
    }
    y[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void strided(int read_stride, int write_stride, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i * write_stride] = x[i * read_stride];
}

__global__ void gather(unsigned mask, const unsigned* places, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = x[places[i] & mask];
}

__global__ void scatter(unsigned mask, const float* x, float* y) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    y[(i * 2654435761U) & mask] = x[i];
}

__global__ void follow(int hops, unsigned mask, const unsigned* next, float* y) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned at = i & mask;
    for (int hop = 0; hop < hops; ++hop) {
        at = (next[at] + hop + i) & mask;
    }
    y[i] = static_cast<float>(at);
}

int main() {
    using std::to_string;
    const auto input = fractions<float>(4 * n);
    auto output = fractions<float>(4 * n);
    const float* x = input.data();
    float* y = output.data();

    for (const int power : {12, 18, 21, 26}) {
        timed("copy 2^" + to_string(power) + "/plain",
              [&] { copy<<<(1 << power) / 256, 256>>>(1 << power, x, y); });
    }
    for (const int threads : {8, 32, 64, 128, 256, 1024}) {
        timed("copy/blocks of " + to_string(threads), [&] { copy<<<n / threads, threads>>>(n, x, y); });
    }
    timed("copy/float4", [&] {
        copy<<<n / 1024, 256>>>(n / 4, reinterpret_cast<const float4*>(x), reinterpret_cast<float4*>(y));
    });
    timed("copy/bytes", [&] {
        copy<<<n / 64, 256>>>(4 * n, reinterpret_cast<const char*>(x), reinterpret_cast<char*>(y));
    });
    for (const int blocks : {32, 132, 528, 1056, 1100}) {
        timed("copy/" + to_string(blocks) + " blocks", [&] { copy_in_turns<<<blocks, 256>>>(n, x, y); });
    }
    for (const int run : {4, 32}) {
        timed("copy/runs of " + to_string(run), [&] { copy_runs<<<n / run / 256, 256>>>(run, x, y); });
    }
    timed("fill/plain", [&] { fill<<<n / 256, 256>>>(y); });
    for (const int blocks : {32, 264, 4096}) {
        timed("partial sums/" + to_string(blocks) + " blocks",
              [&] { sum_in_turns<<<blocks, 256>>>(n, x, y); });
    }
    for (const int stride : {2, 8, 32}) {
        const int blocks = 4 * n / stride / 256;
        timed("read every " + to_string(stride) + "/plain",
              [&] { strided<<<blocks, 256>>>(stride, 1, x, y); });
        timed("write every " + to_string(stride) + "/plain",
              [&] { strided<<<blocks, 256>>>(1, stride, x, y); });
    }

    const auto places = filled<unsigned>(n / 4, n / 4, scramble);
    for (const int power : {12, 16, 20, 23, 26}) {
        timed("gather from 2^" + to_string(power) + "/plain",
              [&] { gather<<<n / 1024, 256>>>((1U << power) - 1, places.data(), x, y); });
    }
    for (const int power : {22, 26}) {
        timed("scatter into 2^" + to_string(power) + "/plain",
              [&] { scatter<<<n / 1024, 256>>>((1U << power) - 1, x, y); });
    }
    timed("follow, few threads/plain", [&] { follow<<<4, 64>>>(200, n / 4 - 1, places.data(), y); });
    timed("follow, many threads/plain", [&] { follow<<<2048, 256>>>(16, n / 4 - 1, places.data(), y); });
}
