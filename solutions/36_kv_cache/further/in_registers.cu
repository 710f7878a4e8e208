// A thread loads 8 columns of a key, unpacks them once, and uses them for every query of the group.
#include <algorithm>

#include <kit/device.hpp>

#include "partial.cuh"
#include "steps.hpp"

using bf16 = __nv_bfloat16;

namespace {

constexpr int threads = 128;
constexpr int blocks_per_multiprocessor = 3;
constexpr int rows_at_once = 4;  // keys that a thread has under way, and as many values
constexpr int merging_threads = 256;

__device__ uint4 load(const bf16* from) {
    return __ldg(reinterpret_cast<const uint4*>(from));
}

// A bf16 is the upper half of a float.
__device__ void unpack(uint4 packed, float (&numbers)[columns]) {
    const unsigned words[]{packed.x, packed.y, packed.z, packed.w};
#pragma unroll
    for (int i = 0; i < columns / 2; ++i) {
        numbers[2 * i] = __uint_as_float(words[i] << 16);
        numbers[2 * i + 1] = __uint_as_float(words[i] & 0xffff0000);
    }
}

struct Rows {
    uint4 keys[rows_at_once];
    uint4 values[rows_at_once];
};

// A team adds its first `count` rows to its partials. Whole warps must make the call.
template <int group>
__device__ void add_rows(const Rows& rows, int count, int team_size, const float (&queries)[group][columns],
                         Partial (&partials)[group]) {
    float scores[rows_at_once][group] = {};
    float numbers[columns];
#pragma unroll
    for (int row = 0; row < rows_at_once; ++row) {
        unpack(rows.keys[row], numbers);
#pragma unroll
        for (int i = 0; i < group * columns; ++i) {
            scores[row][i % group] += queries[i % group][i / group] * numbers[i / group];
        }
    }
    for (int bit = 1; bit < team_size; bit *= 2) {
#pragma unroll
        for (int i = 0; i < rows_at_once * group; ++i) {
            float& score = scores[i / group][i % group];
            score += __shfl_xor_sync(0xffffffff, score, bit);
        }
    }
#pragma unroll
    for (int member = 0; member < group; ++member) {
        Partial& partial = partials[member];
        float largest = partial.largest;
#pragma unroll
        for (int row = 0; row < rows_at_once; ++row) {
            scores[row][member] = row < count ? scores[row][member] : -INFINITY;
            largest = fmaxf(largest, scores[row][member]);
        }
        const float shrink = exp2f(partial.largest - largest);
        partial.largest = largest;
        partial.total *= shrink;
#pragma unroll
        for (float& sum : partial.sums) {
            sum *= shrink;
        }
    }
#pragma unroll
    for (int row = 0; row < rows_at_once; ++row) {
        unpack(rows.values[row], numbers);
#pragma unroll
        for (int member = 0; member < group; ++member) {
            Partial& partial = partials[member];
            const float weight = exp2f(scores[row][member] - partial.largest);
            partial.total += weight;
#pragma unroll
            for (int i = 0; i < columns; ++i) {
                partial.sums[i] += weight * numbers[i];
            }
        }
    }
}

// The keys that a block takes at once.
__host__ __device__ int tile_rows(Heads heads) {
    return threads / (heads.size / columns) * rows_at_once;
}

// A block takes `group` queries (x) that share a key head. The parts (y) take turns at the tiles, so they end
// together, and a short context needs only the first few.
template <int group>
__global__ void __launch_bounds__(threads, blocks_per_multiprocessor)
    attend_part(Heads heads, const int* position, const bf16* q, KvCache cache, Partial* scratch) {
    const unsigned last = *position;
    const unsigned tile = tile_rows(heads);
    if (blockIdx.y * tile > last) {
        return;
    }
    const int team_size = heads.size / columns;
    const int column = threadIdx.x % team_size * columns;
    const size_t first_query = blockIdx.x * group;
    const size_t start =
        blockIdx.x * group / (heads.queries / heads.keys) * static_cast<size_t>(cache.capacity) * heads.size +
        column;
    const unsigned own_row = threadIdx.x / team_size * rows_at_once;
    // Beyond the end a thread reads the last row again, and gives it no weight.
    const auto load_rows = [&](unsigned first) {
        Rows rows;
#pragma unroll
        for (int row = 0; row < rows_at_once; ++row) {
            const size_t offset = start + static_cast<size_t>(min(first + own_row + row, last)) * heads.size;
            rows.keys[row] = load(cache.keys + offset);
            rows.values[row] = load(cache.values + offset);
        }
        return rows;
    };
    Rows next = load_rows(blockIdx.y * tile);

    float queries[group][columns];
    Partial partials[group];
    const float scale = rsqrtf(heads.size) * 1.442695f;  // 1 / log(2)
#pragma unroll
    for (int member = 0; member < group; ++member) {
        unpack(*reinterpret_cast<const uint4*>(q + (first_query + member) * heads.size + column),
               queries[member]);
#pragma unroll
        for (float& number : queries[member]) {
            number *= scale;
        }
        partials[member] = empty_partial();
    }

    const unsigned stride = gridDim.y * tile;
    for (unsigned first = blockIdx.y * tile; first <= last; first += stride) {
        const Rows rows = next;
        if (first + stride <= last) {
            next = load_rows(first + stride);  // under way during the arithmetic
        }
        add_rows(rows, static_cast<int>(last + 1 - first - own_row), team_size, queries, partials);
    }

    merge_teams<threads>(partials, team_size);
    if (static_cast<int>(threadIdx.x) < team_size) {
#pragma unroll
        for (int member = 0; member < group; ++member) {
            scratch[((first_query + member) * gridDim.y + blockIdx.y) * team_size + threadIdx.x] =
                partials[member];
        }
    }
}

// A block takes a query, and its teams take turns at the parts.
__global__ void merge_parts(Heads heads, const int* position, int parts, const Partial* scratch, bf16* out) {
    const int team_size = heads.size / columns;
    const int used = min(parts, *position / tile_rows(heads) + 1);
    scratch += static_cast<size_t>(blockIdx.x) * parts * team_size;
    Partial own[]{empty_partial()};
#pragma unroll 4
    for (int i = threadIdx.x; i < used * team_size; i += merging_threads) {
        own[0] = merged(own[0], scratch[i]);
    }
    merge_teams<merging_threads>(own, team_size);
    if (static_cast<int>(threadIdx.x) < team_size) {
        out += static_cast<size_t>(blockIdx.x) * heads.size + threadIdx.x * columns;
        const float scale = 1 / own[0].total;
#pragma unroll
        for (int i = 0; i < columns; ++i) {
            out[i] = __float2bfloat16(own[0].sums[i] * scale);
        }
    }
}

bool suits(Heads heads) {
    return heads.size == 32 || heads.size == 64 || heads.size == 128 || heads.size == 256;
}

// Registers hold at most 4 queries. A larger group takes several blocks, which read the same keys.
int queries_per_block(Heads heads) {
    int count = 4;
    while (heads.queries / heads.keys % count != 0) {
        --count;
    }
    return count;
}

// As many as the card runs at once.
int part_count(Heads heads, int capacity) {
    const int blocks = blocks_per_multiprocessor * kit::multiprocessor_count();
    return std::clamp(blocks / (heads.queries / queries_per_block(heads)), 1,
                      kit::ceil_div(capacity, tile_rows(heads)));
}

}  // namespace

size_t in_registers_scratch_floats(Heads heads, int capacity) {
    if (!suits(heads)) {
        return attend_scratch_floats(heads, capacity);
    }
    return sizeof(Partial) / sizeof(float) * heads.queries * part_count(heads, capacity) *
           (heads.size / columns);
}

void attend_in_registers(Heads heads, const int* position, const bf16* q, KvCache cache, float* scratch,
                         bf16* out, cudaStream_t stream) {
    if (!suits(heads)) {
        attend(heads, position, q, cache, scratch, out, stream);
        return;
    }
    using Kernel = void (*)(Heads, const int*, const bf16*, KvCache, Partial*);
    const Kernel kernels[]{attend_part<1>, attend_part<2>, attend_part<3>, attend_part<4>};
    const int group = queries_per_block(heads);
    const int parts = part_count(heads, cache.capacity);
    auto* partials = reinterpret_cast<Partial*>(scratch);
    const Kernel kernel = kernels[group - 1];
    kernel<<<dim3(heads.queries / group, parts), threads, 0, stream>>>(heads, position, q, cache, partials);
    merge_parts<<<heads.queries, merging_threads, 0, stream>>>(heads, position, parts, partials, out);
}
