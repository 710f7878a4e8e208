#include "launch.cuh"

namespace {

template <int Rows, int Columns>
struct Slice {
    static constexpr int rows = Rows;
    static constexpr int columns = Columns;
    __half elements[Rows][Columns];

    // The swizzle: each of eight rows keeps its pieces of eight elements in another order. The
    // factor 8 skips the lowest three bits of `column`, which are its place within the piece.
    __device__ __half* at(unsigned row, unsigned column) { return &elements[row][column ^ (row % 8 * 8)]; }
};

struct alignas(16) Slices {
    Slice<tile, depth> a;
    Slice<depth, tile> b;
};

constexpr int buffers = 3;

// All that a warp needs for 16 steps along k. b[j] has b0 and b1 for the patches in column 2 * j, and then
// for those in column 2 * j + 1.
struct Fragments {
    unsigned a[down][4];
    unsigned b[across / 2][4];
};

__device__ Fragments load_fragments(Slices& slices, int d) {
    // Where this lane points, in a square of 16 x 16. The four matrices are then its top left, bottom left,
    // top right and bottom right quarters: one fragment of a, or two of b.
    const int lane_row = threadIdx.x % 16;
    const int lane_column = threadIdx.x % 32 / 16 * 8;
    Fragments from;
#pragma unroll
    for (int i = 0; i < down; ++i) {
        kit::ldmatrix(from.a[i], slices.a.at(warp_row() + 16 * i + lane_row, d + lane_column));
    }
#pragma unroll
    for (int j = 0; j < across / 2; ++j) {
        kit::ldmatrix_trans(from.b[j], slices.b.at(d + lane_row, warp_column() + 16 * j + lane_column));
    }
    return from;
}

__device__ void multiply(float (&sums)[down][across][4], const Fragments& from) {
#pragma unroll
    for (int j = 0; j < across / 2; ++j) {
#pragma unroll
        for (int i = 0; i < down; ++i) {
            kit::mma_sync(sums[i][2 * j], from.a[i], from.b[j][0], from.b[j][1]);
            kit::mma_sync(sums[i][2 * j + 1], from.a[i], from.b[j][2], from.b[j][3]);
        }
    }
}

__device__ void put_sums(Slice<tile, tile>& result, const float (&sums)[down][across][4]) {
    const int g = threadIdx.x % 32 / 4;
    const int t = threadIdx.x % 4 * 2;
#pragma unroll
    for (int i = 0; i < down; ++i) {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            const int row = warp_row() + 16 * i + g;
            const int column = warp_column() + 8 * j + t;
            put_pair(result.at(row, column), sums[i][j][0], sums[i][j][1]);
            put_pair(result.at(row + 8, column), sums[i][j][2], sums[i][j][3]);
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
    for (int s = 0; s < buffers - 1; ++s) {
        start_copies(s);
    }
    // The products run one step behind the loads, so that a warp leaves the barrier with work in hand.
    Fragments held = {};
    for (int s = 0; s < count; ++s) {
        kit::cp_async_wait<buffers - 2>();  // this thread's share of slice s has landed
        __syncthreads();                    // so has everyone's, and no warp still reads slice s - 1
#pragma unroll
        for (int d = 0; d < depth; d += 16) {
            const Fragments next = load_fragments(ring[s % buffers], d);
            multiply(sums, held);
            held = next;
            if (d == 0) {
                start_copies(s + buffers - 1);  // into the buffer of slice s - 1
            }
        }
    }
    multiply(sums, held);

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
