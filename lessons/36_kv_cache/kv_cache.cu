// Lesson 36: attention for one new token. README.md, beside this file, explains the task.
// Check your work with: ./steps check 36

#include <kit/device.hpp>  // kit::multiprocessor_count() and kit::ceil_div(), both for the host alone

#include "kv_cache.hpp"
#include "tile.cuh"  // KvTile, max_of_lanes(x) and sum_of_lanes(x)

using bf16 = __nv_bfloat16;

namespace {

// Where a head's key or value for one place begins in its array.
__device__ size_t offset_of(Heads heads, KvCache cache, int head, int place) {
    return (static_cast<size_t>(head) * cache.capacity + place) * heads.size;
}

// A block takes a query head, or a key head with its values.
__global__ void rope_kernel(Heads heads, const double* frequencies, const int* position, bf16* qkv,
                            KvCache cache) {
    const int half = heads.size / 2;
    const int key_head = static_cast<int>(blockIdx.x) - heads.queries;
    bf16* from = qkv + static_cast<size_t>(blockIdx.x) * heads.size;
    bf16* to = key_head < 0 ? from : cache.keys + offset_of(heads, cache, key_head, *position);
    for (int i = threadIdx.x; i < half; i += blockDim.x) {
        const float x = __bfloat162float(from[i]);
        const float y = __bfloat162float(from[i + half]);
        // TODO: Stage 1. Turn the pair (x, y) by its angle.
        to[i] = __float2bfloat16(x);
        to[i + half] = __float2bfloat16(y);
    }
    if (key_head >= 0) {
        const bf16* value = from + static_cast<size_t>(heads.keys) * heads.size;
        for (int i = threadIdx.x; i < heads.size; i += blockDim.x) {
            cache.values[offset_of(heads, cache, key_head, *position) + i] = value[i];
        }
    }
}

// An online softmax over some of the keys. Its weights are exp(score - largest).
struct Softmax {
    float largest = -INFINITY;
    float total = 0;  // of this lane's weights
};

// A warp adds the tile's first `count` values to its sums. A lane takes a key, and then a pair of columns.
__device__ void add_tile(const KvTile& tile, int count, Softmax& softmax) {
    const int lane = threadIdx.x;
    float score = -INFINITY;
    if (lane < count) {
        float dot = 0;
#pragma unroll 16
        for (int pair = 0; pair < tile.pairs; ++pair) {
            const float2 query = tile.query[pair];
            const float2 key = tile.key(lane, pair);
            dot += query.x * key.x;
            dot += query.y * key.y;
        }
        score = dot * rsqrtf(2.0f * tile.pairs);
    }
    const float largest = fmaxf(softmax.largest, max_of_lanes(score));
    const float shrink = expf(softmax.largest - largest);
    const float weight = expf(score - largest);
    softmax = {largest, softmax.total * shrink + weight};
    tile.weights[lane] = weight;
    __syncwarp();
    for (int pair = lane; pair < tile.pairs; pair += 32) {
        float2 sum{tile.sums[pair].x * shrink, tile.sums[pair].y * shrink};
#pragma unroll 16
        for (int row = 0; row < count; ++row) {
            const float2 value = tile.value(row, pair);
            const float share = tile.weights[row];
            sum.x += share * value.x;
            sum.y += share * value.y;
        }
        tile.sums[pair] = sum;
    }
}

// A block is one warp, which takes a query through all of the keys.
// TODO: Stage 3. Let a block have a warp for each query of a group, so that they share its tiles.
// TODO: Stage 4. Let a block take only a part of the keys, and leave its result in scratch memory.
__global__ void attend_all(Heads heads, const int* position, const bf16* q, KvCache cache, bf16* out) {
    const int length = *position + 1;
    const int query = blockIdx.x;
    const int key_head = query / (heads.queries / heads.keys);
    q += static_cast<size_t>(query) * heads.size;

    KvTile tile(heads.size);
    for (int pair = threadIdx.x; pair < tile.pairs; pair += 32) {
        tile.query[pair] = {__bfloat162float(q[2 * pair]), __bfloat162float(q[2 * pair + 1])};
        tile.sums[pair] = {0, 0};
    }
    Softmax softmax;
    for (int done = 0; done < length; done += tile.rows) {
        const int count = min(tile.rows, length - done);
        const size_t offset = offset_of(heads, cache, key_head, done);
        tile.load(cache.keys + offset, cache.values + offset, count);
        add_tile(tile, count, softmax);
    }

    out += static_cast<size_t>(query) * heads.size;
    const float total = sum_of_lanes(softmax.total);
    for (int pair = threadIdx.x; pair < tile.pairs; pair += 32) {
        out[2 * pair] = __float2bfloat16(tile.sums[pair].x / total);
        out[2 * pair + 1] = __float2bfloat16(tile.sums[pair].y / total);
    }
}

}  // namespace

void rope_and_append(Heads heads, const double* frequencies, const int* position, bf16* qkv, KvCache cache,
                     cudaStream_t stream) {
    rope_kernel<<<heads.queries + heads.keys, 64, 0, stream>>>(heads, frequencies, position, qkv, cache);
}

size_t attend_scratch_floats(Heads /*heads*/, int /*capacity*/) {
    return 0;  // TODO: Stage 4. What must each part leave for each query?
}

void attend(Heads heads, const int* position, const bf16* q, KvCache cache, float* /*scratch*/, bf16* out,
            cudaStream_t stream) {
    const int bytes = KvTile::bytes_for(heads.size, 1);
    attend_all<<<heads.queries, dim3(32, 1), bytes, stream>>>(heads, position, q, cache, out);
    // TODO: Stage 4. Merge the parts, in a second kernel.
}
