// Attention's two products with wgmma. A warpgroup has 64 queries, a strip in each warp, and takes 128 keys.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

#include "../../../26_tensor_cores/further/sm_90a/tensor_map.cuh"
#include "../../../26_tensor_cores/further/sm_90a/wgmma.cuh"
#include "../softmax.cuh"

constexpr int tile_rows = 128;
constexpr int group_rows = 64;  // a warpgroup's share of a tile of queries
constexpr int boxes_across = head_size / box_columns;

// Rows of q, k or v, as the TMA leaves them: one box for each 64 columns.
struct alignas(1024) BoxedTile {
    __half boxes[boxes_across][tile_rows][box_columns];
};

// What to add to the description of a tile's first element, for that of another.
__device__ constexpr std::uint64_t step_to(int row, int column) {
    const int elements = (column / box_columns * tile_rows + row) * box_columns + column % box_columns;
    return elements * sizeof(__half) / 16;
}

// The instruction names every register of its result.
#define PATCH(j) "+f"(result[j][0]), "+f"(result[j][1]), "+f"(result[j][2]), "+f"(result[j][3])
#define PATCHES_4(j) PATCH(j), PATCH((j) + 1), PATCH((j) + 2), PATCH((j) + 3)
#define PATCHES_16 PATCHES_4(0), PATCHES_4(4), PATCHES_4(8), PATCHES_4(12)
#define WGMMA_128                                                                      \
    "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "                             \
    "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15,"           \
    " %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31," \
    " %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47," \
    " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, "

// Starts result = a x transpose(b), for a of 64 x 16 and b of 128 x 16. With `adds`, it is +=.
__device__ __forceinline__ void wgmma_from_shared(Strip<128>& result, std::uint64_t a, std::uint64_t b,
                                                  bool adds) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %66, 0;" WGMMA_128 "%64, %65, adds, 1, 1, 0, 0; }"
                 : PATCHES_16
                 : "l"(a), "l"(b), "r"(int{adds})
                 : "memory");
}

// Which way b lies in shared memory: as 128 x 16, like the keys, or as 16 x 128, like the values.
enum class Lies : std::uint8_t { transposed, upright };

// The same with a in registers. Each warp gives its 16 rows, laid out as for mma.sync.
template <Lies B>
__device__ __forceinline__ void wgmma_from_registers(Strip<128>& result, const unsigned (&a)[4],
                                                     std::uint64_t b, bool adds) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %69, 0;" WGMMA_128
                 "{%64, %65, %66, %67}, %68, adds, 1, 1, %70; }"
                 : PATCHES_16
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b), "r"(int{adds}),
                   "n"(B == Lies::upright ? 1 : 0)
                 : "memory");
}

#undef WGMMA_128
#undef PATCHES_16
#undef PATCHES_4
#undef PATCH

// The compiler moves no use of the strip past this.
__device__ __forceinline__ void pin_strip(Strip<128>& strip) {
#pragma unroll
    for (int i = 0; i < 64; ++i) {
        asm volatile("" : "+f"(strip[i / 4][i % 4])::"memory");
    }
}

// Waits for the products that write `result`. The `Later` groups that were started after them may go on.
template <int Later>
__device__ __forceinline__ void finish(Strip<128>& result) {
    wait_for_products<Later>();
    pin_strip(result);
}

// Starts scores = queries x transpose(keys), where `queries` describes the warpgroup's first row.
__device__ __forceinline__ void start_scores(Strip<tile_rows>& scores, std::uint64_t queries,
                                             const BoxedTile& keys) {
    const std::uint64_t first = describe(&keys);
    begin_products();
#pragma unroll
    for (int d = 0; d < head_size; d += 16) {
        wgmma_from_shared(scores, queries + step_to(0, d), first + step_to(0, d), d > 0);
    }
    commit_products();
}

// Starts sums += weights x values.
__device__ __forceinline__ void start_sums(Strip<head_size>& sums, const Factors<tile_rows>& weights,
                                           const BoxedTile& values) {
    const std::uint64_t first = describe(&values, sizeof(values.boxes[0]));
    pin_strip(sums);
    begin_products();
#pragma unroll
    for (int key = 0; key < tile_rows; key += 16) {
        wgmma_from_registers<Lies::upright>(sums, weights[key / 16], first + step_to(key, 0), true);
    }
    commit_products();
}
