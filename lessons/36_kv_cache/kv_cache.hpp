// Attention for one new token, over the keys and values of all tokens so far.
//
// Every pointer is to device memory, and every array of bf16 begins at a multiple of 16 bytes. *position is
// the new token's place, from 0 to cache.capacity - 1. Only kernels read it, so a captured graph serves every
// step. Both functions put kernels into `stream`, and neither allocates, copies or waits.
#pragma once

#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cstddef>

constexpr int largest_head_size = 2048;

// Query head h uses the keys and values of head h / (queries / keys).
struct Heads {
    int queries;  // a multiple of `keys`
    int keys;     // at least 1; as many heads have values
    int size;     // the numbers in a head: even, from 2 to largest_head_size
};

// Each array is [heads.keys][capacity][heads.size]. The places after *position may hold anything, NaN too.
struct KvCache {
    __nv_bfloat16* keys;
    __nv_bfloat16* values;
    int capacity;  // from 1 to 2^30
};

// qkv holds the new token's query heads, then its key heads, then its value heads. In each query and key
// head, this turns the pair (x[i], x[i + size / 2]) by the angle *position * frequencies[i], for every i
// below size / 2. The queries are turned in place. The turned keys, and the values as they are, go to place
// *position of the cache. What qkv holds after the queries is of no further use.
void rope_and_append(Heads heads, const double* frequencies, const int* position, __nv_bfloat16* qkv,
                     KvCache cache, cudaStream_t stream = nullptr);

// How many floats attend() needs as scratch memory. They may hold anything before a call.
std::size_t attend_scratch_floats(Heads heads, int capacity);

// For each query head, out = softmax(q . keys / sqrt(size)) . values, over the places 0 to *position.
// q and out are [heads.queries][heads.size], and do not overlap. q and the cache are left as they were.
void attend(Heads heads, const int* position, const __nv_bfloat16* q, KvCache cache, float* scratch,
            __nv_bfloat16* out, cudaStream_t stream = nullptr);
