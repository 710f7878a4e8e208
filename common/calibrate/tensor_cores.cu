// The rate of the tensor cores, through the mma.sync instructions that wmma becomes.
#include <cuda_fp16.h>
#include <mma.h>

#include "calibration.cuh"

namespace calibrate {
namespace {

namespace wmma = nvcuda::wmma;

constexpr int turns = 1024;

// `Chains` sums of Side x Side, each of which takes a product of depth K in every turn.
template <typename Input, typename Sum, int Side, int K, int Chains>
__device__ void multiply(unsigned* data) {
    wmma::fragment<wmma::matrix_a, Side, Side, K, Input, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, Side, Side, K, Input, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, Side, Side, K, Sum> sums[Chains];
    wmma::fill_fragment(a, static_cast<float>(threadIdx.x % 7));
    wmma::fill_fragment(b, static_cast<float>(threadIdx.x % 5));
    for (int chain = 0; chain < Chains; ++chain) {
        wmma::fill_fragment(sums[chain], static_cast<Sum>(chain));
    }
#pragma unroll 4
    for (int turn = 0; turn < turns; ++turn) {
        for (auto& sum : sums) {
            wmma::mma_sync(sum, a, b, sum);
        }
    }
    for (const auto& sum : sums) {
        for (const Sum element : sum.x) {
            keep(element, data);
        }
    }
}

template <int Chains>
__global__ void multiply_halves(unsigned* data) {
    multiply<__half, float, 16, 16, Chains>(data);
}

__global__ void multiply_bytes(unsigned* data) {
    multiply<signed char, int, 16, 16, 4>(data);
}

__global__ void multiply_tf32([[maybe_unused]] unsigned* data) {
#if __CUDA_ARCH__ >= 800
    multiply<wmma::precision::tf32, float, 16, 8, 4>(data);
#endif
}

__global__ void multiply_doubles([[maybe_unused]] unsigned* data) {
#if __CUDA_ARCH__ >= 800
    multiply<double, double, 8, 4, 4>(data);
#endif
}

double rate(Calibration& run, void (*kernel)(unsigned*), int multiply_adds) {
    return 4.0 * turns * multiply_adds * run.warps_per_sm() /
           run.cycles([&] { kernel<<<run.full_grid(), block_size>>>(run.data()); });
}

}  // namespace

void measure_tensor_cores(Calibration& run) {
    cudaFuncAttributes built{};
    CUDA_CHECK(cudaFuncGetAttributes(&built, multiply_tf32));
    const bool has_all = built.ptxVersion >= 80;

    run.heading("Tensor cores, in multiply-adds of an SM in a cycle; 0 where the card has none");
    run.put("tensor_half_rate", rate(run, multiply_halves<4>, 16 * 16 * 16), "half and bfloat16");
    run.put("tensor_byte_rate", rate(run, multiply_bytes, 16 * 16 * 16), "8 bits");
    run.put("tensor_tf32_rate", has_all ? rate(run, multiply_tf32, 16 * 16 * 8) : 0, "tf32");
    run.put("tensor_double_rate", has_all ? rate(run, multiply_doubles, 8 * 8 * 4) : 0, "double");
    run.put("tensor_latency", run.cycles([&] { multiply_halves<1><<<1, 32>>>(run.data()); }) / turns,
            "cycles until a product of halves is there");
}

}  // namespace calibrate
