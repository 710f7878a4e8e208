// A pipelined matmul on the tensor cores, with a swizzle and without: the same product, and what each costs.
#include <mma_matmul.cuh>
#include <sim/record.hpp>
#include <support.hpp>

constexpr int n = 3 * mma_matmul::tile;
constexpr unsigned products = n * n * n / (16 * 8 * 16);
constexpr unsigned loads = products / 8 * 5;  // one of A and four of B feed eight products

template <bool Swizzled>
__global__ void multiply(const half* a, const half* b, float* c) {
    mma_matmul::product<Swizzled>(a, b, c, n);
}

// Nothing says that this tile begins at a multiple of 16 bytes, which the record tells a check.
__global__ void store_by_luck() {
    __shared__ half loose[8][8];
    const unsigned row = __cvta_generic_to_shared(loose[threadIdx.x % 8]);
    asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(row), "r"(0));
}

bool is_product(const float* c) {
    bool right = cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < n * n; ++i) {
        int sum = 0;
        for (int k = 0; k < n; ++k) {
            sum += (((i / n * n) + k) % 7) * (((k * n) + (i % n)) % 11);
        }
        right = right && c[i] == sum;
    }
    return right;
}

bool costs(const sim::Operation& launch, unsigned conflicts_a_load) {
    const sim::Counts& counts = launch.counts;
    sim::Counts by_line;
    for (const sim::LineCounts& line : sim::counts_by_line(launch)) {
        by_line += line.counts;
    }
    return counts.matrix_loads.requests == loads && counts.matrix_loads.bytes == loads * 512 &&
           counts.matrix_loads.conflicts == loads * conflicts_a_load &&
           counts.shared_loads.conflicts == counts.matrix_loads.conflicts &&
           counts.shared_stores.conflicts == 0 && counts.tensor.multiply_adds == n * n * n &&
           launch.matrix_products == products && by_line.tensor.products == products &&
           by_line.matrix_loads.requests == loads && launch.warp_exchanges == 0 &&
           launch.unaligned_tile == nullptr &&
           launch.products_during_copies == products / 3 * 2;  // no copy runs beside the last of 3 steps
}

int main() {
    const Array<half> a(n * n);
    const Array<half> b(n * n);
    const Array<float> swizzled(n * n);
    const Array<float> plain(n * n);
    for (int i = 0; i < n * n; ++i) {
        a[i] = i % 7;
        b[i] = i % 11;
    }
    multiply<true><<<dim3(3, 3), mma_matmul::threads>>>(a, b, swizzled);
    multiply<false><<<dim3(3, 3), mma_matmul::threads>>>(a, b, plain);
    store_by_luck<<<1, 32>>>();
    const auto launches = sim::record().launches();
    const sim::Operation& lucky = launches.at(2);
    const bool noted = lucky.unaligned_tile != nullptr && lucky.unaligned_tile == std::string("loose") &&
                       lucky.counts.matrix_stores.bytes == 128;

    // Without the swizzle, each of the four matrices of a load takes 8 passes.
    FINISH(noted && is_product(swizzled) && is_product(plain) && costs(launches.at(0), 0) &&
           costs(launches.at(1), 4 * 7));
}
