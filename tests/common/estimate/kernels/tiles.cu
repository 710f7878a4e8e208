// Kernels that reuse data: stencils, rows and columns, shared memory and its conflicts.
#include "../timed.hpp"

constexpr int side = 4096;

__global__ void five_points(const float* x, float* y) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row > 0 && row < side - 1 && column > 0 && column < side - 1) {
        const int i = row * side + column;
        y[i] = 0.2F * (x[i] + x[i - 1] + x[i + 1] + x[i - side] + x[i + side]);
    }
}

__global__ void seven_points(const float* x, float* y) {
    constexpr int edge = 256;
    const int a = blockIdx.x * blockDim.x + threadIdx.x;
    const int b = blockIdx.y * blockDim.y + threadIdx.y;
    const int c = blockIdx.z * blockDim.z + threadIdx.z;
    if (a > 0 && a < edge - 1 && b > 0 && b < edge - 1 && c > 0 && c < edge - 1) {
        const int i = (c * edge + b) * edge + a;
        y[i] = x[i - 1] + x[i + 1] + x[i - edge] + x[i + edge] + x[i - edge * edge] + x[i + edge * edge] -
               6 * x[i];
    }
}

__global__ void filter(int taps, const float* weights, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < taps; ++k) {
        sum += weights[k] * x[i + k];
    }
    y[i] = sum;
}

__global__ void filter_in_shared(const float* weights, const float* x, float* y) {
    __shared__ float tile[256 + 64];
    __shared__ float own[64];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = x[i];
    if (threadIdx.x < 64) {
        tile[256 + threadIdx.x] = x[i + 256];
        own[threadIdx.x] = weights[threadIdx.x];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += own[k] * tile[threadIdx.x + k];
    }
    y[i] = sum;
}

__global__ void line_sums(int across, int along, const float* x, float* y) {
    const int line = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < side; ++k) {
        sum += x[line * across + k * along];
    }
    y[line] = sum;
}

__global__ void row_sums_by_warps(const float* x, float* y) {
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    float sum = 0;
    for (int k = threadIdx.x % 32; k < side; k += 32) {
        sum += x[row * side + k];
    }
    for (int offset = 16; offset > 0; offset /= 2) {
        sum += __shfl_down_sync(~0U, sum, offset);
    }
    if (threadIdx.x % 32 == 0) {
        y[row] = sum;
    }
}

__global__ void turn_around(bool read_rows, const float* x, float* y) {
    const int a = blockIdx.x * blockDim.x + threadIdx.x;
    const int b = blockIdx.y * blockDim.y + threadIdx.y;
    y[read_rows ? a * side + b : b * side + a] = x[read_rows ? b * side + a : a * side + b];
}

__global__ void banks(int stride, const float* x, float* y) {
    __shared__ float tile[1024];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = threadIdx.x; k < 1024; k += blockDim.x) {
        tile[k] = x[k];
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += tile[(threadIdx.x * stride + k * 5) % 1024];
    }
    y[i] = sum;
}

__global__ void sort_blocks(const float* x, float* y) {
    extern __shared__ float values[];
    const unsigned t = threadIdx.x;
    values[t] = x[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned size = 2; size <= blockDim.x; size *= 2) {
        for (unsigned gap = size / 2; gap > 0; gap /= 2) {
            if ((t ^ gap) > t) {
                const float low = values[t];
                const float high = values[t ^ gap];
                if ((low > high) == ((t & size) == 0)) {
                    values[t] = high;
                    values[t ^ gap] = low;
                }
            }
            __syncthreads();
        }
    }
    y[blockIdx.x * blockDim.x + t] = values[t];
}

// The distances between 2048 points of 128 coordinates.
__global__ void distances(const float* x, float* y) {
    const int a = blockIdx.x * 16 + threadIdx.x;
    const int b = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < 128; ++k) {
        sum += fabsf(x[a * 128 + k] - x[b * 128 + k]);
    }
    y[b * 2048 + a] = sum;
}

template <int Padding>
__global__ void distances_by_tiles(const float* x, float* y) {
    __shared__ float first[16][16 + Padding];
    __shared__ float second[16][16 + Padding];
    float sum = 0;
    for (int start = 0; start < 128; start += 16) {
        first[threadIdx.y][threadIdx.x] = x[(blockIdx.x * 16 + threadIdx.y) * 128 + start + threadIdx.x];
        second[threadIdx.y][threadIdx.x] = x[(blockIdx.y * 16 + threadIdx.y) * 128 + start + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < 16; ++k) {
            sum += fabsf(first[threadIdx.x][k] - second[threadIdx.y][k]);
        }
        __syncthreads();
    }
    y[(blockIdx.y * 16 + threadIdx.y) * 2048 + blockIdx.x * 16 + threadIdx.x] = sum;
}

__constant__ float table[256];

__global__ void look_up(unsigned spread, float* y) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (unsigned k = 0; k < 32; ++k) {
        sum += table[(threadIdx.x * spread + k * 3) % 256];
    }
    y[i] = sum;
}

int main() {
    using std::to_string;
    constexpr int n = side * side;
    const auto input = fractions<float>(n + 1024);
    kit::DeviceBuffer<float> output(n);
    const float* x = input.data();
    float* y = output.data();

    for (const dim3 block : {dim3(32, 8), dim3(8, 8), dim3(1, 256)}) {
        timed("five points/" + to_string(block.x) + "x" + to_string(block.y),
              [&] { five_points<<<dim3(side / block.x, side / block.y), block>>>(x, y); });
    }
    timed("seven points/plain", [&] { seven_points<<<dim3(8, 64, 64), dim3(32, 4, 4)>>>(x, y); });
    timed("filter/plain", [&] { filter<<<n / 256, 256>>>(64, x, x, y); });
    timed("filter/shared", [&] { filter_in_shared<<<n / 256, 256>>>(x, x, y); });
    timed("row sums/a thread each", [&] { line_sums<<<side / 64, 64>>>(side, 1, x, y); });
    timed("row sums/a warp each", [&] { row_sums_by_warps<<<side / 8, 256>>>(x, y); });
    timed("column sums/a thread each", [&] { line_sums<<<side / 64, 64>>>(1, side, x, y); });
    const dim3 grid(side / 32, side / 8);
    timed("turn around/read rows", [&] { turn_around<<<grid, dim3(32, 8)>>>(true, x, y); });
    timed("turn around/write rows", [&] { turn_around<<<grid, dim3(32, 8)>>>(false, x, y); });
    for (const int stride : {1, 4, 32}) {
        timed("banks/stride " + to_string(stride), [&] { banks<<<8192, 256>>>(stride, x, y); });
    }
    timed("sort blocks of 256/plain", [&] { sort_blocks<<<16384, 256, 1024>>>(x, y); });
    timed("sort blocks of 256/low occupancy", [&] { sort_blocks<<<16384, 256, 48 * 1024>>>(x, y); });
    timed("sort one block/plain", [&] { sort_blocks<<<1, 1024, 4096>>>(x, y); });
    timed("distances/plain", [&] { distances<<<dim3(128, 128), dim3(16, 16)>>>(x, y); });
    timed("distances/tiles", [&] { distances_by_tiles<0><<<dim3(128, 128), dim3(16, 16)>>>(x, y); });
    timed("distances/padded tiles", [&] { distances_by_tiles<1><<<dim3(128, 128), dim3(16, 16)>>>(x, y); });
    timed("look up/one address", [&] { look_up<<<8192, 256>>>(0, y); });
    timed("look up/32 addresses", [&] { look_up<<<8192, 256>>>(1, y); });
}
