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

// All that a warp needs for 16 steps along k. b[j] has b0 and b1 for the patches in column 2 * j, and then
// for those in column 2 * j + 1.
struct Fragments {
    unsigned a[down][4];
    unsigned b[across / 2][4];
};

// For the steps from d on. launch.cuh has the constants, and warp_row() and warp_column().
__device__ Fragments load_fragments(Slices& slices, int d) {
    const int g = threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;
    Fragments from;
#pragma unroll
    for (int i = 0; i < down; ++i) {
        // TODO (stage 2): One kit::ldmatrix in place of this loop over the quarters of a square of 16 x 16.
        for (int q = 0; q < 4; ++q) {
            const int row = warp_row() + 16 * i + q % 2 * 8 + g;
            const int column = d + q / 2 * 8 + t;
            from.a[i][q] = kit::pack(*slices.a.at(row, column), *slices.a.at(row, column + 1));
        }
    }
#pragma unroll
    for (int j = 0; j < across / 2; ++j) {
        // TODO (stage 2): One kit::ldmatrix_trans in place of this loop.
        for (int q = 0; q < 4; ++q) {
            const int row = d + q % 2 * 8 + t;
            const int column = warp_column() + 16 * j + q / 2 * 8 + g;
            from.b[j][q] = kit::pack(*slices.b.at(row, column), *slices.b.at(row + 1, column));
        }
    }
    return from;
}

__device__ void multiply(float (&sums)[down][across][4], const Fragments& from) {
    // TODO (stage 1): Call kit::mma_sync for each of the warp's patches. Patch (i, j) has its sums in
    // sums[i][j].
}

__device__ void put_sums(Slice<tile, tile>& result, const float (&sums)[down][across][4]) {
#pragma unroll
    for (int i = 0; i < down; ++i) {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            // TODO (stage 1): This supposes that a lane's four sums lie side by side. Where do they lie?
            const int row = warp_row() + 16 * i + threadIdx.x % 32 / 2;
            const int column = warp_column() + 8 * j + threadIdx.x % 2 * 4;
            put_pair(result.at(row, column), sums[i][j][0], sums[i][j][1]);
            put_pair(result.at(row, column + 2), sums[i][j][2], sums[i][j][3]);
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
#pragma unroll
        for (int d = 0; d < depth; d += 16) {
            multiply(sums, load_fragments(ring[s % buffers], d));
        }
        __syncthreads();
    }

    // The sums leave through shared memory, from where a warp can write long stretches of a row.
    __syncthreads();
    auto& result = *reinterpret_cast<Slice<tile, tile>*>(ring);
    put_sums(result, sums);
    __syncthreads();
    kit::write_tile<threads>(result, c, top, left);
}

}  // namespace

void matmul(int m, int n, int k, const __half* a, const __half* b, __half* c) {
    launch_tiles(matmul_kernel, buffers * sizeof(Slices), m, n, k, a, b, c);
}
