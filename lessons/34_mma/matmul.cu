// Lesson 34: the tensor cores' own instructions. README.md, beside this file, explains the task.
// Check your work with: ./steps check 34

#include "launch.cuh"

namespace {

template <int Rows, int Columns>
struct Slice {
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    __half elements[Rows][Columns];

    // TODO (stage 3): Swizzle. The copies and your loads all come through here, so they will agree.
    __device__ __half* at(unsigned row, unsigned column) { return &elements[row][column]; }
};

struct alignas(16) Slices {
    Slice<tile, depth> a;
    Slice<depth, tile> b;
};

constexpr int buffers = 1;  // TODO (stage 4): More than one. Three fit on every card.

// Adds the product of the slices to this warp's down x across patches. launch.cuh has those constants.
__device__ void multiply(float (&sums)[down][across][4], Slices& slices) {
    const int g = threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;
#pragma unroll
    for (int d = 0; d < depth; d += 16) {
        unsigned from_a[down][4];
#pragma unroll
        for (int i = 0; i < down; ++i) {
            // TODO (stage 2): One ldmatrix in place of this loop.
            for (int q = 0; q < 4; ++q) {
                const int row = warp_row() + 16 * i + g + q % 2 * 8;
                const int column = d + t + q / 2 * 8;
                from_a[i][q] = kit::pack(*slices.a.at(row, column), *slices.a.at(row, column + 1));
            }
        }
#pragma unroll
        for (int j = 0; j < across; j += 2) {
            unsigned from_b[4];  // b0 and b1 for the patches in column j, and then for those in column j + 1
            // TODO (stage 2): One ldmatrix_trans in place of this loop.
            for (int q = 0; q < 4; ++q) {
                const int row = d + t + q % 2 * 8;
                const int column = warp_column() + 8 * j + g + q / 2 * 8;
                from_b[q] = kit::pack(*slices.b.at(row, column), *slices.b.at(row + 1, column));
            }
            // TODO (stage 1): Call kit::mma_sync for each patch in these two columns.
        }
    }
}

__global__ void __launch_bounds__(threads, 2)
    matmul_kernel(kit::HalfInput a, kit::HalfInput b, kit::HalfOutput c) {
    extern __shared__ Slices ring[];  // `buffers` of them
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
    // TODO (stage 4): Let later slices travel while this one is multiplied.
    for (int s = 0; s < count; ++s) {
        start_copies(s);
        kit::cp_async_wait<0>();
        __syncthreads();
        multiply(sums, ring[s % buffers]);
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < down; ++i) {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            // TODO (stage 1): Patch (i, j) begins at row top + warp_row() + 16 * i and column
            // left + warp_column() + 8 * j of c. Write this lane's four sums, two at a time, with
            // kit::write_pair(c, row, column, first, second).
        }
    }
}

}  // namespace

void matmul(int m, int n, int k, const __half* a, const __half* b, __half* c) {
    launch_tiles(matmul_kernel, buffers * sizeof(Slices), m, n, k, a, b, c);
}
