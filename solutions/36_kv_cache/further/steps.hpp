// The lesson's attend(), with keys and values that go straight to registers. A head's size must be a power of
// two from 32 to 256 for that, and any other goes to the lesson's own kernels.
#pragma once

#include "kv_cache.hpp"

std::size_t in_registers_scratch_floats(Heads heads, int capacity);

// scratch begins at a multiple of 16 bytes.
void attend_in_registers(Heads heads, const int* position, const __nv_bfloat16* q, KvCache cache,
                         float* scratch, __nv_bfloat16* out, cudaStream_t stream = nullptr);
