// The solution's kernels, launched with only one of its two ideas.
#pragma once

#include <kit/device.hpp>

#include "kv_cache.hpp"
#include "tile.cuh"

// The solution's headers stand above, so they stay out of the namespace.
namespace rungs {

#include "../kv_cache.cu"  // NOLINT(bugprone-suspicious-include)

template <bool grouped>
void one_idea(Heads heads, const int* position, const bf16* q, KvCache cache, float* scratch, bf16* out,
              cudaStream_t stream) {
    const int group = heads.queries / heads.keys;
    const int warps = grouped ? group : 1;
    const int parts = grouped ? 1 : part_count(heads, cache.capacity);
    const int bytes = KvTile::bytes_for(heads.size, warps);
    attend_part<<<dim3(heads.keys, parts, group / warps), dim3(32, warps), bytes, stream>>>(
        heads, position, q, cache, scratch);
    const dim3 mergers(heads.queries, kit::ceil_div(heads.size, 32));
    merge_parts<<<mergers, 32, parts * sizeof(float), stream>>>(heads, position, parts, scratch, out);
}

}  // namespace rungs
