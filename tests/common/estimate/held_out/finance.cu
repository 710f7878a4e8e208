// Option prices, by formula and by Monte Carlo, and totals over a book of trades.
#include "../timed.hpp"

constexpr float rate = 0.02f, volatility = 0.3f;

template <typename T>
__device__ T call_price(T spot, T strike, T years) {
    const T spread = volatility * sqrt(years), root_half = T(0.7071067811865476);
    const T d1 = (log(spot / strike) + (rate + T(0.5) * volatility * volatility) * years) / spread;
    return T(0.5) *
           (spot * erfc(-d1 * root_half) - strike * exp(-rate * years) * erfc((spread - d1) * root_half));
}

template <typename T>
__global__ void black_scholes(const float* spot, const float* strike, const float* years, float* price,
                              int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        price[i] = static_cast<float>(call_price<T>(spot[i], strike[i], years[i]));
    }
}

kit::DeviceBuffer<float> between(int n, float low, float high, unsigned seed) {
    return filled<float>(n, 100'003,
                         [=](unsigned i) { return low + (high - low) * (scramble(i + seed) % 4096) / 4096; });
}

void formula() {
    const int n = 4'000'000;
    auto s = between(n, 50, 150, 1'000'000), k = between(n, 60, 140, 2'000'000),
         t = between(n, 0.25f, 5, 3'000'000);
    kit::DeviceBuffer<float> price(n);
    timed("black_scholes/floats",
          [&] { black_scholes<float><<<n / 256, 256>>>(s.data(), k.data(), t.data(), price.data(), n); });
    timed("black_scholes/doubles",
          [&] { black_scholes<double><<<n / 256, 256>>>(s.data(), k.data(), t.data(), price.data(), n); });
    timed("black_scholes/32_blocks",
          [&] { black_scholes<float><<<32, 256>>>(s.data(), k.data(), t.data(), price.data(), n); });
}

// Above 0, and at most 1.
__device__ float uniform(unsigned& state) {
    state = state * 1664525U + 1013904223U;
    return ((state >> 8) + 1) * (1.0f / 16777216);
}

// A thread follows one path of an Asian option, with normal numbers by Box and Muller's method.
template <bool Fast, bool KeepState>
__global__ void asian(unsigned* states, float* payoff, int paths, int steps) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= paths) {
        return;
    }
    const float dt = 1.0f / steps, trend = (rate - 0.5f * volatility * volatility) * dt,
                noise = volatility * sqrtf(dt);
    unsigned state = scramble(i + 1);
    float spot = 100, sum = 0;
    for (int step = 0; step < steps; ++step) {
        const float u = uniform(state), angle = 6.2831853f * uniform(state);
        const float normal =
            Fast ? sqrtf(fabsf(2 * __logf(u))) * __cosf(angle) : sqrtf(-2 * logf(u)) * cosf(angle);
        spot *= Fast ? __expf(trend + noise * normal) : expf(trend + noise * normal);
        sum += spot;
        if (KeepState) {
            states[i * steps + step] = state;
        }
    }
    payoff[i] = fmaxf(sum / steps - 100, 0);
}

void monte_carlo() {
    const int paths = 200'000, steps = 100, blocks = (paths + 127) / 128;
    kit::DeviceBuffer<unsigned> states(paths * steps);
    kit::DeviceBuffer<float> payoff(paths);
    timed("asian/library",
          [&] { asian<false, false><<<blocks, 128>>>(states.data(), payoff.data(), paths, steps); });
    timed("asian/intrinsics",
          [&] { asian<true, false><<<blocks, 128>>>(states.data(), payoff.data(), paths, steps); });
    timed("asian/logged_states",
          [&] { asian<true, true><<<blocks, 128>>>(states.data(), payoff.data(), paths, steps); });
}

__global__ void value_by_thread(const double* price, const double* amount, double* total, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicAdd(total, price[i] * amount[i]);
    }
}

__global__ void value_by_warp(const double* price, const double* amount, double* total, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    double sum = i < n ? price[i] * amount[i] : 0;
    for (int offset = 16; offset > 0; offset /= 2) {
        sum += __shfl_down_sync(0xffffffffU, sum, offset);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(total, sum);
    }
}

// A tree with interleaved addresses, in blocks of 256.
__global__ void value_by_block(const double* price, const double* amount, double* total, int n) {
    __shared__ double sums[256];
    const int i = blockIdx.x * 256 + threadIdx.x;
    sums[threadIdx.x] = i < n ? price[i] * amount[i] : 0;
    __syncthreads();
    for (int stride = 1; stride < 256; stride *= 2) {
        const int at = 2 * stride * threadIdx.x;
        if (at < 256) {
            sums[at] += sums[at + stride];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        atomicAdd(total, sums[0]);
    }
}

void book_value() {
    const int n = 1'500'000, blocks = (n + 255) / 256;
    auto price = fractions<double>(n), amount = fractions<double>(n);
    auto total = filled<double>(1, 1, [](unsigned) { return 0.0; });
    timed("book_value/atomic_per_thread",
          [&] { value_by_thread<<<blocks, 256>>>(price.data(), amount.data(), total.data(), n); });
    timed("book_value/atomic_per_warp",
          [&] { value_by_warp<<<blocks, 256>>>(price.data(), amount.data(), total.data(), n); });
    timed("book_value/atomic_per_block",
          [&] { value_by_block<<<blocks, 256>>>(price.data(), amount.data(), total.data(), n); });
}

constexpr int symbols = 500;

__global__ void turnover_global(const int* symbol, const float* amount, float* totals, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicAdd(&totals[symbol[i]], amount[i]);
    }
}

__global__ void turnover_shared(const int* symbol, const float* amount, float* totals, int n) {
    __shared__ float local[symbols];
    for (int s = threadIdx.x; s < symbols; s += blockDim.x) {
        local[s] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&local[symbol[i]], amount[i]);
    }
    __syncthreads();
    for (int s = threadIdx.x; s < symbols; s += blockDim.x) {
        atomicAdd(&totals[s], local[s]);
    }
}

void turnover() {
    const int n = 3'200'000;
    // The first symbols are traded most.
    auto symbol = filled<int>(n, 250'007, [](unsigned i) {
        const double u = (scramble(i) % 65536) / 65536.0;
        return static_cast<int>(symbols * u * u);
    });
    auto amount = fractions<float>(n);
    auto totals = filled<float>(symbols, symbols, [](unsigned) { return 0.0f; });
    timed("turnover/global",
          [&] { turnover_global<<<n / 256, 256>>>(symbol.data(), amount.data(), totals.data(), n); });
    timed("turnover/shared_many_blocks",
          [&] { turnover_shared<<<n / 256, 256>>>(symbol.data(), amount.data(), totals.data(), n); });
    timed("turnover/shared_looping",
          [&] { turnover_shared<<<528, 256>>>(symbol.data(), amount.data(), totals.data(), n); });
}

int main() {
    formula();
    monte_carlo();
    book_value();
    turnover();
}
