#include <kit/device.hpp>

#include "kv_cache.hpp"
#include "tile.cuh"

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
        // Floats near 100,000 lie 0.008 apart, which is too coarse for an angle.
        const double angle = *position * frequencies[i];
        const float cosine = cos(angle);
        const float sine = sin(angle);
        to[i] = __float2bfloat16(x * cosine - y * sine);
        to[i + half] = __float2bfloat16(x * sine + y * cosine);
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

// The places of each part: whole tiles, and as few as will do. So a short context leaves most parts empty.
__device__ int part_length(int position, int parts) {
    return (position / (32 * parts) + 1) * 32;
}

// What a part leaves for a query in scratch memory: `size` sums, its largest score and its total weight.
__device__ float* result_of(Heads heads, float* scratch, int query, int part, int parts) {
    return scratch + (static_cast<size_t>(query) * parts + part) * (heads.size + 2);
}

// A block takes one part (y) of one key head (x), with a warp for each query of the group. Only a group too
// large for a block needs several (z).
__global__ void attend_part(Heads heads, const int* position, const bf16* q, KvCache cache, float* scratch) {
    const int longest = part_length(*position, gridDim.y);
    const int first = blockIdx.y * longest;
    const int length = min(longest, *position + 1 - first);
    if (length <= 0) {
        return;
    }
    const int group = heads.queries / heads.keys;
    const int member = blockIdx.z * blockDim.y + threadIdx.y;
    const int query = blockIdx.x * group + min(member, group - 1);  // a spare warp still helps to load
    q += static_cast<size_t>(query) * heads.size;

    KvTile tile(heads.size);
    for (int pair = threadIdx.x; pair < tile.pairs; pair += 32) {
        tile.query[pair] = {__bfloat162float(q[2 * pair]), __bfloat162float(q[2 * pair + 1])};
        tile.sums[pair] = {0, 0};
    }
    Softmax softmax;
    for (int done = 0; done < length; done += tile.rows) {
        const int count = min(tile.rows, length - done);
        const size_t offset = offset_of(heads, cache, blockIdx.x, first + done);
        tile.load(cache.keys + offset, cache.values + offset, count);
        add_tile(tile, count, softmax);
    }
    if (member >= group) {
        return;
    }

    float* result = result_of(heads, scratch, query, blockIdx.y, gridDim.y);
    for (int pair = threadIdx.x; pair < tile.pairs; pair += 32) {
        result[2 * pair] = tile.sums[pair].x;
        result[2 * pair + 1] = tile.sums[pair].y;
    }
    const float total = sum_of_lanes(softmax.total);
    if (threadIdx.x == 0) {
        result[heads.size] = softmax.largest;
        result[heads.size + 1] = total;
    }
}

// A block is a warp, and takes 32 columns (y) of one query (x). A lane takes parts, and then a column.
__global__ void merge_parts(Heads heads, const int* position, int parts, float* scratch, bf16* out) {
    extern __shared__ float shrinks[];  // [parts]
    const int used = *position / part_length(*position, parts) + 1;
    const auto result = [&](int part) { return result_of(heads, scratch, blockIdx.x, part, parts); };
    float largest = -INFINITY;
    for (int part = threadIdx.x; part < used; part += 32) {
        largest = fmaxf(largest, result(part)[heads.size]);
    }
    largest = max_of_lanes(largest);
    float total = 0;
    for (int part = threadIdx.x; part < used; part += 32) {
        shrinks[part] = expf(result(part)[heads.size] - largest);
        total += shrinks[part] * result(part)[heads.size + 1];
    }
    total = sum_of_lanes(total);
    __syncwarp();

    const int column = blockIdx.y * 32 + threadIdx.x;
    if (column < heads.size) {
        float sum = 0;
        for (int part = 0; part < used; ++part) {
            sum += shrinks[part] * result(part)[column];
        }
        out[static_cast<size_t>(blockIdx.x) * heads.size + column] = __float2bfloat16(sum / total);
    }
}

// Enough for 8 blocks on each multiprocessor, but no more than the cache has tiles.
int part_count(Heads heads, int capacity) {
    const int most_parts = 132;  // the merge takes them one after another
    const int to_fill = kit::ceil_div(8 * kit::multiprocessor_count(), heads.keys);
    return std::min({to_fill, kit::ceil_div(capacity, 32), most_parts});
}

}  // namespace

void rope_and_append(Heads heads, const double* frequencies, const int* position, bf16* qkv, KvCache cache,
                     cudaStream_t stream) {
    rope_kernel<<<heads.queries + heads.keys, 64, 0, stream>>>(heads, frequencies, position, qkv, cache);
}

size_t attend_scratch_floats(Heads heads, int capacity) {
    return static_cast<size_t>(heads.queries) * part_count(heads, capacity) * (heads.size + 2);
}

void attend(Heads heads, const int* position, const bf16* q, KvCache cache, float* scratch, bf16* out,
            cudaStream_t stream) {
    const int group = heads.queries / heads.keys;
    const int warps = std::min(group, KvTile::most_warps(heads.size));
    const int parts = part_count(heads, cache.capacity);
    const dim3 blocks(heads.keys, parts, kit::ceil_div(group, warps));
    const int bytes = KvTile::bytes_for(heads.size, warps);
    attend_part<<<blocks, dim3(32, warps), bytes, stream>>>(heads, position, q, cache, scratch);
    const dim3 mergers(heads.queries, kit::ceil_div(heads.size, 32));
    merge_parts<<<mergers, 32, parts * sizeof(float), stream>>>(heads, position, parts, scratch, out);
}
