// Kernels that mostly compute: chains, doubles, the math library, divisions and divergence.
#include "../timed.hpp"

constexpr int n = 1 << 22;

template <typename T>
__global__ void polynomial(int degree, const T* x, T* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const T value = x[i];
    T sum = 1;
    for (int k = 0; k < degree; ++k) {
        sum = sum * value + T(0.5);
    }
    y[i] = sum;
}

template <typename T>
__global__ void waves(const T* x, T* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    T value = x[i];
    for (int k = 0; k < 16; ++k) {
        value = sin(value) * exp(-value) + log(value + 2);
    }
    y[i] = value;
}

__global__ void fast_waves(const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = x[i];
    for (int k = 0; k < 16; ++k) {
        value = __sinf(value) * __expf(-value) + __logf(value + 2);
    }
    y[i] = value;
}

__global__ void powers(const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = x[i];
    for (int k = 0; k < 8; ++k) {
        value = tanhf(powf(value + 1, 1.7F));
    }
    y[i] = value;
}

template <typename T>
__global__ void roots(const T* x, T* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const T value = x[i] + 1;
    T root = value;
    for (int k = 0; k < 32; ++k) {
        root = (root + value / root) / 2;
    }
    y[i] = root;
}

__global__ void digit_sums(int base, int* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int rest = i + (1 << 30); rest > 0; rest /= base) {
        sum += rest % base;
    }
    y[i] = sum;
}

__global__ void hashes(int rounds, int* y) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = i;
    for (int round = 0; round < rounds; ++round) {
        state = scramble(state) + round;
    }
    y[i] = static_cast<int>(state);
}

// The lanes of a warp go four ways if `shift` is 0, and all one way if it is 5.
__global__ void branches(int shift, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int way = (i >> shift) % 4;
    float value = x[i];
    if (way == 0) {
        for (int k = 0; k < 128; ++k) {
            value = value * 0.9F + 0.1F;
        }
    } else if (way == 1) {
        for (int k = 0; k < 128; ++k) {
            value = value * value - 0.5F;
        }
    } else if (way == 2) {
        for (int k = 0; k < 128; ++k) {
            value = 0.3F - value * 0.7F;
        }
    } else {
        for (int k = 0; k < 128; ++k) {
            value = value * (1 - value);
        }
    }
    y[i] = value;
}

__global__ void mandelbrot(int side, int* y) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const float real = 3.0F * column / side - 2;
    const float imaginary = 3.0F * row / side - 1.5F;
    float a = 0;
    float b = 0;
    int turn = 0;
    for (; turn < 256 && a * a + b * b < 4; ++turn) {
        const float next = a * a - b * b + real;
        b = 2 * a * b + imaginary;
        a = next;
    }
    y[row * side + column] = turn;
}

__global__ void attraction(int bodies, const float4* places, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float4 mine = places[i];
    float pull = 0;
    for (int j = 0; j < bodies; ++j) {
        const float4 other = places[j];
        const float dx = other.x - mine.x;
        const float dy = other.y - mine.y;
        const float dz = other.z - mine.z;
        const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01F);
        pull += other.w * dx * inverse * inverse * inverse;
    }
    y[i] = pull;
}

__global__ void local_counts(int* y) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    int counts[32] = {};
    for (int k = 0; k < 64; ++k) {
        ++counts[scramble(i * 64 + k) % 32];
    }
    y[i] = counts[i % 32];
}

int main() {
    using std::to_string;
    const auto floats = fractions<float>(4 * n);
    const auto doubles = fractions<double>(n);
    kit::DeviceBuffer<float> float_results(4 * n);
    kit::DeviceBuffer<double> double_results(n);
    kit::DeviceBuffer<int> integers(n);
    const float* x = floats.data();
    float* y = float_results.data();
    constexpr int blocks = n / 256;

    for (const int degree : {16, 64, 256}) {
        timed("degree " + to_string(degree) + "/float",
              [&] { polynomial<<<4 * blocks, 256>>>(degree, x, y); });
    }
    timed("degree 512/float", [&] { polynomial<<<blocks, 256>>>(512, x, y); });
    timed("degree 512/double",
          [&] { polynomial<<<blocks, 256>>>(512, doubles.data(), double_results.data()); });
    timed("long chain/one warp", [&] { polynomial<<<1, 32>>>(20000, x, y); });
    timed("long chain, 140 blocks/plain", [&] { polynomial<<<140, 1024>>>(2000, x, y); });
    timed("waves/float", [&] { waves<<<blocks, 256>>>(x, y); });
    timed("waves/double", [&] { waves<<<blocks, 256>>>(doubles.data(), double_results.data()); });
    timed("waves/fast", [&] { fast_waves<<<blocks, 256>>>(x, y); });
    timed("powers/plain", [&] { powers<<<blocks, 256>>>(x, y); });
    timed("roots/float", [&] { roots<<<blocks, 256>>>(x, y); });
    timed("roots/double", [&] { roots<<<blocks, 256>>>(doubles.data(), double_results.data()); });
    timed("digit sums/plain", [&] { digit_sums<<<blocks, 256>>>(3, integers.data()); });
    timed("hashes/plain", [&] { hashes<<<blocks, 256>>>(100, integers.data()); });
    timed("branches/by lane", [&] { branches<<<blocks, 256>>>(0, x, y); });
    timed("branches/by warp", [&] { branches<<<blocks, 256>>>(5, x, y); });
    timed("mandelbrot/plain", [&] { mandelbrot<<<dim3(128, 128), dim3(16, 16)>>>(2048, integers.data()); });
    const auto* bodies = reinterpret_cast<const float4*>(x);
    timed("attraction of 4096/plain", [&] { attraction<<<32, 128>>>(4096, bodies, y); });
    timed("attraction by 512/plain", [&] { attraction<<<2048, 128>>>(512, bodies, y); });
    timed("local counts/plain", [&] { local_counts<<<blocks / 4, 256>>>(integers.data()); });
}
