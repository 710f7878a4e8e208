// Image filters, and batches of small matrices.
#include "../timed.hpp"

using Byte = unsigned char;
constexpr int width = 3840, height = 2160, pixels = width * height, radius = 3;

template <typename T>
__device__ T clamped(const T* image, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

// The grids of the image kernels cover the image exactly.
template <bool Swapped>
__global__ void blur_plain(const float* in, const float* weights, float* out) {
    const int a = blockIdx.x * blockDim.x + threadIdx.x, b = blockIdx.y * blockDim.y + threadIdx.y;
    const int x = Swapped ? b : a, y = Swapped ? a : b;
    float sum = 0;
    for (int j = 0; j < 7; ++j) {
        for (int i = 0; i < 7; ++i) {
            sum += weights[j * 7 + i] * clamped(in, x + i - radius, y + j - radius);
        }
    }
    out[y * width + x] = sum;
}

__global__ void blur_tiled(const float* in, const float* weights, float* out) {
    constexpr int side = 16 + 2 * radius;
    __shared__ float tile[side][side];
    __shared__ float local[49];
    const int left = blockIdx.x * 16, top = blockIdx.y * 16, thread = threadIdx.y * 16 + threadIdx.x;
    if (thread < 49) {
        local[thread] = weights[thread];
    }
    for (int i = thread; i < side * side; i += 256) {
        tile[i / side][i % side] = clamped(in, left + i % side - radius, top + i / side - radius);
    }
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < 7; ++j) {
        for (int i = 0; i < 7; ++i) {
            sum += local[j * 7 + i] * tile[threadIdx.y + j][threadIdx.x + i];
        }
    }
    out[(top + threadIdx.y) * width + left + threadIdx.x] = sum;
}

void blur() {
    auto in = fractions<float>(pixels), weights = fractions<float>(49);
    kit::DeviceBuffer<float> out(pixels);
    const dim3 block(16, 16), grid(width / 16, height / 16), swapped(height / 16, width / 16);
    timed("blur/plain", [&] { blur_plain<false><<<grid, block>>>(in.data(), weights.data(), out.data()); });
    timed("blur/swapped",
          [&] { blur_plain<true><<<swapped, block>>>(in.data(), weights.data(), out.data()); });
    timed("blur/tiled", [&] { blur_tiled<<<grid, block>>>(in.data(), weights.data(), out.data()); });
}

// The median of 3 x 3 pixels, by an insertion sort or by a network of exchanges.
template <bool Network>
__global__ void median(const Byte* in, Byte* out) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int window[9];
    for (int i = 0; i < 9; ++i) {
        window[i] = clamped(in, x + i % 3 - 1, y + i / 3 - 1);
    }
    if (Network) {
#pragma unroll
        for (int i = 0; i < 5; ++i) {
#pragma unroll
            for (int j = i + 1; j < 9; ++j) {
                const int low = min(window[i], window[j]);
                window[j] = max(window[i], window[j]);
                window[i] = low;
            }
        }
    } else {
        for (int i = 1; i < 9; ++i) {
            const int value = window[i];
            int j = i;
            for (; j > 0 && window[j - 1] > value; --j) {
                window[j] = window[j - 1];
            }
            window[j] = value;
        }
    }
    out[y * width + x] = static_cast<Byte>(window[4]);
}

void denoise() {
    auto in = filled<Byte>(pixels, 100'003, [](unsigned i) { return static_cast<Byte>(scramble(i)); });
    kit::DeviceBuffer<Byte> out(pixels);
    const dim3 block(32, 8), grid(width / 32, height / 8);
    timed("median/insertion", [&] { median<false><<<grid, block>>>(in.data(), out.data()); });
    timed("median/network", [&] { median<true><<<grid, block>>>(in.data(), out.data()); });
}

// A quarter turn clockwise of a square image, whose side n is a multiple of 32.
__global__ void turn_plain(const unsigned* in, unsigned* out, int n) {
    const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    out[x * n + n - 1 - y] = in[y * n + x];
}

template <int Padding>
__global__ void turn_tiled(const unsigned* in, unsigned* out, int n) {
    __shared__ unsigned tile[32][32 + Padding];
    const int left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int j = threadIdx.y; j < 32; j += 8) {
        tile[j][threadIdx.x] = in[(top + j) * n + left + threadIdx.x];
    }
    __syncthreads();
    for (int j = threadIdx.y; j < 32; j += 8) {
        out[(left + j) * n + n - 32 - top + threadIdx.x] = tile[31 - threadIdx.x][j];
    }
}

void turn() {
    const int n = 3200;
    auto in = filled<unsigned>(n * n, 100'003, [](unsigned i) { return scramble(i); });
    kit::DeviceBuffer<unsigned> out(n * n);
    const dim3 block(32, 8), tiles(n / 32, n / 32);
    timed("turn/plain", [&] { turn_plain<<<dim3(n / 32, n / 8), block>>>(in.data(), out.data(), n); });
    timed("turn/tiled", [&] { turn_tiled<0><<<tiles, block>>>(in.data(), out.data(), n); });
    timed("turn/padded", [&] { turn_tiled<1><<<tiles, block>>>(in.data(), out.data(), n); });
}

// Products of 4 x 4 matrices. The grids cover the batch exactly.
__device__ float entry(const float* a, const float* b, int at) {
    float sum = 0;
    for (int k = 0; k < 4; ++k) {
        sum += a[at / 4 * 4 + k] * b[k * 4 + at % 4];
    }
    return sum;
}

__global__ void compose_matrices(const float* a, const float* b, float* c) {
    const int start = (blockIdx.x * blockDim.x + threadIdx.x) * 16;
    for (int at = 0; at < 16; ++at) {
        c[start + at] = entry(a + start, b + start, at);
    }
}

__global__ void compose_entries(const float* a, const float* b, float* c) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x, start = i / 16 * 16;
    c[i] = entry(a + start, b + start, i % 16);
}

// A block of 128 copies its matrices into shared memory, where each thread multiplies one pair.
__global__ void compose_staged(const float* a, const float* b, float* c) {
    __shared__ float left[2048], right[2048], product[2048];
    const int start = blockIdx.x * 2048, mine = threadIdx.x * 16;
    for (int i = threadIdx.x; i < 2048; i += 128) {
        left[i] = a[start + i];
        right[i] = b[start + i];
    }
    __syncthreads();
    for (int at = 0; at < 16; ++at) {
        product[mine + at] = entry(left + mine, right + mine, at);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < 2048; i += 128) {
        c[start + i] = product[i];
    }
}

void compose() {
    const int n = 512'000;
    auto a = fractions<float>(16 * n), b = fractions<float>(16 * n);
    kit::DeviceBuffer<float> c(16 * n);
    timed("compose/thread_per_matrix",
          [&] { compose_matrices<<<n / 128, 128>>>(a.data(), b.data(), c.data()); });
    timed("compose/thread_per_entry",
          [&] { compose_entries<<<n / 16, 256>>>(a.data(), b.data(), c.data()); });
    timed("compose/block_per_matrix", [&] { compose_entries<<<n, 16>>>(a.data(), b.data(), c.data()); });
    timed("compose/staged", [&] { compose_staged<<<n / 128, 128>>>(a.data(), b.data(), c.data()); });
}

int main() {
    blur();
    denoise();
    turn();
    compose();
}
