// Device code that looks like what nvcc refuses, and is not.
#include <support.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <new>
#include <tuple>  // has a std::apply, beside the one here
#include <utility>
#include <vector>

constexpr int width = 3;
constexpr float largest = std::numeric_limits<float>::max();
const float half_of_one = 0.5F;
constexpr int2 corner{1, 2};
__constant__ int steps[2] = {1, 2};
int total = 0;  // the host's
int tile[4];

struct Counter {
    Counter() = default;
    __device__ explicit Counter(int start);
    __device__ int next();
    __host__ __device__ static constexpr int size() { return 2; }
    int host_only() const { return std::max(total, 0); }

    int total = 0;
};

// nvcc lets a definition leave its qualifier out. The clang of an editor does not.
#ifdef __clang__
#define AS_DECLARED __device__
#else
#define AS_DECLARED
#endif

AS_DECLARED Counter::Counter(int start) : total(start) {}

AS_DECLARED int Counter::next() {
    return ++total;
}

struct Pair {
    Counter first;
    Counter second;
};

int twice(const std::vector<int>& values) {
    return 2 * values[0];
}

__device__ int twice(int x) {
    return 2 * x;
}

template <typename Container>
__host__ __device__ int first_of(const Container& container) {
    return container[0];
}

#ifdef __CUDA_ARCH__
#define LARGER max
#else
#define LARGER std::max
#endif

__host__ __device__ int larger(int a, int b) {
    return LARGER(a, b);
}

constexpr int square(int x) {
    return x * x;
}

template <typename Function>
__device__ int apply(Function&& square) {
    return square(std::forward<int>(2));
}

template <typename T>
__device__ T lowest() {
    if constexpr (sizeof(T) > 100) {
        return std::numeric_limits<T>::lowest();
    } else {
        return 0;
    }
}

// As while a student tries out an early return.
template <typename T>
__device__ T cut_short(T x) {
    return x;
    return apply([x](int) { return x; });
}

__global__ void use_library(float* out) {
    const float x = *out + 4;
    *out = std::sqrt(x) + std::pow(x, 2) + std::abs(-width) + std::fmax(x, half_of_one) + std::isnan(x);
}

__global__ void use_language(int* out) {
    __shared__ int tile[width];
    const auto set = [&](int i) { tile[i] = steps[i - 1] + corner.y; };
    for (const int i : {1, 2}) {
        set(i);
    }
    Pair pair;
    Pair moved = std::move(pair);  // NOLINT(performance-move-const-arg)
    new (&moved.second) Counter(5);
    int total = moved.second.next() + Counter::size() + sizeof(square(2)) + sizeof(::total);
    total = cut_short(total);
    memcpy(out, &total, sizeof(total));
    assert(largest > 0);
    if (*out < 0) {
        printf("total (%d)\n", total);
    }
    *out += twice(first_of(tile + 1)) + larger(1, 2) + apply([](int x) { return x; }) + lowest<int>();
}

template <typename Function>
__global__ void run(Function function) {
    function();
}

int main() {
    const Array<float> real(1);
    const Array<int> whole(2);
    int* second = whole + 1;
    const std::vector<int> values{7};
    const auto on_host = [&] { return first_of(values) + twice(values) + larger(total, 1); };
    use_library<<<1, 1>>>(real);
    use_language<<<1, 1>>>(whole);
    run<<<1, 1>>>([=] __device__ { *second = [] { return width; }(); });
    FINISH(real[0] == 25 && whole[0] == 26 && whole[1] == 3 && on_host() == 22);
}
