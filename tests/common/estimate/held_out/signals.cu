// Kernels that process sampled signals.
#include "../timed.hpp"

constexpr int taps = 64;
constexpr int fft_bits = 9;
constexpr int fft_size = 1 << fft_bits;

// Each block filters 256 * Each samples from shared memory, and each thread Each neighbours.
template <int Each>
__global__ void fir_shared(const float* in, const float* weights, float* out) {
    __shared__ float window[256 * Each + taps];
    __shared__ float w[taps];
    const int start = blockIdx.x * 256 * Each;
    for (int i = threadIdx.x; i < 256 * Each + taps; i += 256) {
        window[i] = in[start + i];
    }
    if (threadIdx.x < taps) {
        w[threadIdx.x] = weights[threadIdx.x];
    }
    __syncthreads();
    for (int j = 0; j < Each; ++j) {
        const int i = threadIdx.x * Each + j;
        float sum = 0;
        for (int k = 0; k < taps; ++k) {
            sum += w[k] * window[i + k];
        }
        out[start + i] = sum;
    }
}

__global__ void fir_plain(const float* in, const float* weights, float* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < taps; ++k) {
        sum += weights[k] * in[i + k];
    }
    out[i] = sum;
}

void fir() {
    const int n = 1 << 22;
    auto in = fractions<float>(n + taps);
    auto weights = fractions<float>(taps);
    kit::DeviceBuffer<float> out(n);
    timed("fir/plain", [&] { fir_plain<<<n / 256, 256>>>(in.data(), weights.data(), out.data()); });
    timed("fir/shared", [&] { fir_shared<1><<<n / 256, 256>>>(in.data(), weights.data(), out.data()); });
    timed("fir/eight_per_thread",
          [&] { fir_shared<8><<<n / 2048, 256>>>(in.data(), weights.data(), out.data()); });
}

enum class Sine { doubles, floats, intrinsic };

// Adds up sine waves, whose pitches are in radians per sample.
template <Sine Kind>
__global__ void synthesize(const float* pitches, const float* gains, float* out, int voices) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int v = 0; v < voices; ++v) {
        const float phase = pitches[v] * (i % 1024);
        if constexpr (Kind == Sine::doubles) {
            sum += gains[v] * sin(static_cast<double>(phase));
        } else if constexpr (Kind == Sine::floats) {
            sum += gains[v] * sinf(phase);
        } else {
            sum += gains[v] * __sinf(phase);
        }
    }
    out[i] = sum;
}

void synthesis() {
    const int n = 1 << 20;
    const int voices = 48;
    auto pitches = fractions<float>(voices);
    auto gains = fractions<float>(voices);
    kit::DeviceBuffer<float> out(n);
    const auto run = [&](auto kernel) {
        kernel<<<n / 256, 256>>>(pitches.data(), gains.data(), out.data(), voices);
    };
    timed("synthesis/doubles", [&] { run(synthesize<Sine::doubles>); });
    timed("synthesis/floats", [&] { run(synthesize<Sine::floats>); });
    timed("synthesis/intrinsic", [&] { run(synthesize<Sine::intrinsic>); });
}

__device__ void butterfly(float2* x, int i, int span) {
    float s;
    float c;
    sincospif(-static_cast<float>(i & (span - 1)) / span, &s, &c);
    const float2 a = x[i];
    const float2 b = x[i + span];
    const float2 t = make_float2(b.x * c - b.y * s, b.x * s + b.y * c);
    x[i] = make_float2(a.x + t.x, a.y + t.y);
    x[i + span] = make_float2(a.x - t.x, a.y - t.y);
}

// One radix-2 transform per block. With a thread per point, half of the threads sit out each stage.
template <bool PerPoint>
__global__ void fft_frames(const float* in, float2* out) {
    __shared__ float2 x[fft_size];
    const int start = blockIdx.x * fft_size;
    for (int i = threadIdx.x; i < fft_size; i += blockDim.x) {
        x[__brev(i) >> (32 - fft_bits)] = make_float2(in[start + i], 0);
    }
    __syncthreads();
    for (int span = 1; span < fft_size; span *= 2) {
        if constexpr (PerPoint) {
            if ((threadIdx.x & span) == 0) {
                butterfly(x, threadIdx.x, span);
            }
        } else {
            for (int b = threadIdx.x; b < fft_size / 2; b += blockDim.x) {
                butterfly(x, 2 * b - (b & (span - 1)), span);
            }
        }
        __syncthreads();
    }
    for (int i = threadIdx.x; i < fft_size; i += blockDim.x) {
        out[start + i] = x[i];
    }
}

void fft() {
    const int frames = 8192;
    auto in = fractions<float>(frames * fft_size);
    kit::DeviceBuffer<float2> out(frames * fft_size);
    timed("fft/thread_per_point", [&] { fft_frames<true><<<frames, fft_size>>>(in.data(), out.data()); });
    timed("fft/thread_per_butterfly",
          [&] { fft_frames<false><<<frames, fft_size / 2>>>(in.data(), out.data()); });
    timed("fft/warp_per_frame", [&] { fft_frames<false><<<frames, 32>>>(in.data(), out.data()); });
}

// These split interleaved 16-bit audio into a plane of floats for each channel.
__global__ void split_samples(const short* in, float* out, int frames, int channels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i % channels * frames + i / channels] = in[i] / 32768.0f;
}

__global__ void split_frames(const short* in, float* out, int frames, int channels) {
    const int f = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < channels; ++c) {
        out[c * frames + f] = in[f * channels + c] / 32768.0f;
    }
}

__global__ void split_channels(const short* in, float* out, int frames, int channels) {
    for (int f = threadIdx.x; f < frames; f += blockDim.x) {
        out[blockIdx.x * frames + f] = in[f * channels + blockIdx.x] / 32768.0f;
    }
}

void deinterleave() {
    const int frames = 960'000;
    const int channels = 16;
    const int n = frames * channels;
    auto in = filled<short>(n, 100'003, [](unsigned i) { return static_cast<short>(scramble(i) % 32768); });
    kit::DeviceBuffer<float> out(n);
    timed("deinterleave/thread_per_sample",
          [&] { split_samples<<<n / 256, 256>>>(in.data(), out.data(), frames, channels); });
    timed("deinterleave/thread_per_frame",
          [&] { split_frames<<<frames / 256, 256>>>(in.data(), out.data(), frames, channels); });
    timed("deinterleave/block_per_channel",
          [&] { split_channels<<<channels, 1024>>>(in.data(), out.data(), frames, channels); });
}

// These correlate n samples with the same signal at each lag.
__global__ void lag_threads(const float* in, float* out, int n) {
    const int lag = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += in[i] * in[i + lag];
    }
    out[lag] = sum;
}

__global__ void lag_blocks(const float* in, float* out, int n) {
    __shared__ float sums[256];
    const int t = threadIdx.x;
    float sum = 0;
    for (int i = t; i < n; i += 256) {
        sum += in[i] * in[i + blockIdx.x];
    }
    sums[t] = sum;
    for (int step = 128; step > 0; step /= 2) {
        __syncthreads();
        if (t < step) {
            sums[t] += sums[t + step];
        }
    }
    if (t == 0) {
        out[blockIdx.x] = sums[0];
    }
}

void autocorrelation() {
    const int n = 16384;
    const int lags = 2048;
    auto in = fractions<float>(n + lags);
    kit::DeviceBuffer<float> out(lags);
    timed("autocorrelation/thread_per_lag",
          [&] { lag_threads<<<lags / 128, 128>>>(in.data(), out.data(), n); });
    timed("autocorrelation/block_per_lag", [&] { lag_blocks<<<lags, 256>>>(in.data(), out.data(), n); });
}

int main() {
    fir();
    synthesis();
    fft();
    deinterleave();
    autocorrelation();
}
