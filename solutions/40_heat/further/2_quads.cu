// As 1_several_steps.cu, but a thread holds quads: four cells of a row. A warp is as wide as the tile, so
// neighbours along x are in a thread's own registers, or one shuffle away.
#include <cstdint>
#include <utility>

#include <kit/ceil_div.hpp>

#include "mirror.cuh"
#include "steps.hpp"

namespace {

constexpr int levels = 4;
constexpr int strip = 5;
constexpr int warps = 8;
constexpr int lanes = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;
constexpr int tile_height = warps * strip;
constexpr int run = 64;

// Along x, the halo is the quads of the first and the last lane.
static_assert(levels <= 4);
constexpr int own_width = 4 * (lanes - 2);
constexpr int own_height = tile_height - 2 * levels;

// Other warps need only the first and the last row of a strip.
struct Edges {
    float4 first[warps][lanes];
    float4 last[warps][lanes];
};

struct Window {
    float4 below[strip];
    float4 here[strip];
};

// Takes the plane above the window in `cells`, and moves the window up. Leaves in `cells` the plane that was
// `here`, one step later.
__device__ void advance(float rate, bool west_wall, bool east_wall, const Edges& edges, Window& window,
                        float4 (&cells)[strip]) {
    const int lane = threadIdx.x;
    const int warp = threadIdx.y;
    const auto stepped = [rate](float here, float neighbours) {
        return (1 - 6 * rate) * here + rate * neighbours;
    };
    float4 north = edges.last[max(warp - 1, 0)][lane];
#pragma unroll
    for (int row = 0; row < strip; ++row) {
        const float4 below = window.below[row];
        const float4 here = window.here[row];
        const float4 above = cells[row];
        const float4 south =
            row + 1 < strip ? window.here[row + 1] : edges.first[min(warp + 1, warps - 1)][lane];
        // All lanes shuffle, also one at a wall. A mirror along x would have to turn its quads round.
        const float from_west = __shfl_up_sync(all_lanes, here.w, 1);
        const float from_east = __shfl_down_sync(all_lanes, here.x, 1);
        const float west = west_wall ? here.x : from_west;
        const float east = east_wall ? here.w : from_east;
        cells[row] = make_float4(stepped(here.x, west + here.y + north.x + south.x + below.x + above.x),
                                 stepped(here.y, here.x + here.z + north.y + south.y + below.y + above.y),
                                 stepped(here.z, here.y + here.w + north.z + south.z + below.z + above.z),
                                 stepped(here.w, here.z + east + north.w + south.w + below.w + above.w));
        window.below[row] = here;
        window.here[row] = above;
        north = here;
    }
}

__global__ void __launch_bounds__(warps* lanes, 1)
    quads_kernel(Box box, float rate, const float4* __restrict__ in, float4* __restrict__ out) {
    __shared__ Edges edges[levels];
    const int lane = threadIdx.x;
    const int warp = threadIdx.y;
    const int top = warp * strip;
    const int quads = box.width / 4;  // in a row
    const int quad = static_cast<int>(blockIdx.x) * (own_width / 4) - 1 + lane;
    const int y = static_cast<int>(blockIdx.y) * own_height - levels + top;
    const int first = blockIdx.z * run;
    const int end = min(first + run, box.depth);
    const size_t plane = static_cast<size_t>(quads) * box.height;

    int place[strip];
    bool own[strip];
    float4 next[strip];
#pragma unroll
    for (int row = 0; row < strip; ++row) {
        place[row] = mirrored(y + row, box.height) * quads + min(max(quad, 0), quads - 1);
        own[row] = lane > 0 && lane < lanes - 1 && quad < quads && top + row >= levels &&
                   top + row < levels + own_height && y + row < box.height;
        next[row] = in[mirrored(first - levels, box.depth) * plane + place[row]];
    }

    Window windows[levels] = {};
    for (int z = first - levels; z < end + levels; ++z) {
        const float4* source = in + mirrored(z + 1, box.depth) * plane;
        float4 cells[strip];
#pragma unroll
        for (int row = 0; row < strip; ++row) {
            cells[row] = next[row];
            next[row] = source[place[row]];
        }

        __syncthreads();  // everyone has read the old edges
#pragma unroll
        for (int level = 0; level < levels; ++level) {
            edges[level].first[warp][lane] = windows[level].here[0];
            edges[level].last[warp][lane] = windows[level].here[strip - 1];
        }
        __syncthreads();

#pragma unroll
        for (int level = 0; level < levels; ++level) {
            advance(rate, quad == 0, quad == quads - 1, edges[level], windows[level], cells);
        }

        if (z - levels >= first) {
            float4* target = out + (z - levels) * plane;
#pragma unroll
            for (int row = 0; row < strip; ++row) {
                if (own[row]) {
                    target[place[row]] = cells[row];
                }
            }
        }
    }
}

bool is_aligned(const float* data) {
    return reinterpret_cast<std::uintptr_t>(data) % sizeof(float4) == 0;
}

}  // namespace

float* diffuse_in_quads(Box box, float rate, int steps, float* cells, float* spare) {
    if (box.size() > 0 && box.width % 4 == 0 && is_aligned(cells) && is_aligned(spare)) {
        const dim3 grid(kit::ceil_div(box.width, own_width), kit::ceil_div(box.height, own_height),
                        kit::ceil_div(box.depth, run));
        for (; steps >= levels; steps -= levels) {
            quads_kernel<<<grid, dim3(lanes, warps)>>>(box, rate, reinterpret_cast<const float4*>(cells),
                                                       reinterpret_cast<float4*>(spare));
            std::swap(cells, spare);
        }
    }
    return diffuse_in_passes(box, rate, steps, cells, spare);
}
