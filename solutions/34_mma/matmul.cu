#include "launch.cuh"

namespace {

template <int Rows, int Columns>
struct Slice {
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    __half elements[Rows][Columns];

    // The swizzle: each of eight rows keeps its pieces of eight elements in another order.
    __device__ __half* at(unsigned row, unsigned column) { return &elements[row][column ^ (row % 8 * 8)]; }
};

struct alignas(16) Slices {
    Slice<tile, depth> a;
    Slice<depth, tile> b;
};

constexpr int buffers = 3;

__device__ void multiply(float (&sums)[down][across][4], Slices& slices) {
    // Where this lane points, in a square of 16 x 16. The four matrices are then its top left, bottom left,
    // top right and bottom right quarters: one fragment of a, or two of b.
    const int lane_row = threadIdx.x % 16;
    const int lane_column = threadIdx.x % 32 / 16 * 8;
#pragma unroll
    for (int d = 0; d < depth; d += 16) {
        unsigned from_a[down][4];
#pragma unroll
        for (int i = 0; i < down; ++i) {
            kit::ldmatrix(from_a[i], slices.a.at(warp_row() + 16 * i + lane_row, d + lane_column));
        }
#pragma unroll
        for (int j = 0; j < across; j += 2) {
            unsigned from_b[4];
            kit::ldmatrix_trans(from_b, slices.b.at(d + lane_row, warp_column() + 8 * j + lane_column));
#pragma unroll
            for (int i = 0; i < down; ++i) {
                kit::mma_sync(sums[i][j], from_a[i], from_b[0], from_b[1]);
                kit::mma_sync(sums[i][j + 1], from_a[i], from_b[2], from_b[3]);
            }
        }
    }
}

__global__ void __launch_bounds__(threads, 2)
    matmul_kernel(kit::HalfInput a, kit::HalfInput b, kit::HalfOutput c) {
    extern __shared__ Slices ring[];
    const int top = tile_top(c);
    const int left = tile_left(c);
    const int count = slice_count(a);
    const auto start_copies = [&](int s) {
        if (s < count) {
            kit::start_tile_copy<threads>(ring[s % buffers].a, a, top, s * depth);
            kit::start_tile_copy<threads>(ring[s % buffers].b, b, s * depth, left);
        }
        kit::cp_async_commit();  // even an empty group, so that slice s is always group s
    };

    float sums[down][across][4] = {};
    for (int s = 0; s < buffers - 1; ++s) {
        start_copies(s);
    }
    for (int s = 0; s < count; ++s) {
        kit::cp_async_wait<buffers - 2>();  // this thread's share of slice s has landed
        __syncthreads();                    // so has everyone's, and no warp still reads slice s - 1
        start_copies(s + buffers - 1);      // into the buffer of slice s - 1
        multiply(sums, ring[s % buffers]);
    }

    const int g = threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;
#pragma unroll
    for (int i = 0; i < down; ++i) {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            const int row = top + warp_row() + 16 * i + g;
            const int column = left + warp_column() + 8 * j + t;
            kit::write_pair(c, row, column, sums[i][j][0], sums[i][j][1]);
            kit::write_pair(c, row + 8, column, sums[i][j][2], sums[i][j][3]);
        }
    }
}

}  // namespace

void matmul(int m, int n, int k, const __half* a, const __half* b, __half* c) {
    launch_tiles(matmul_kernel, buffers * sizeof(Slices), m, n, k, a, b, c);
}
