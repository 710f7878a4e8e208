// Step 2: a code is not converted to a float, but put into the bits of one.

#include "block_rows.cuh"
#include "place_bits.cuh"
#include "steps.hpp"

void matvec_no_conversions(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    constexpr int rows = 4;
    constexpr int blocks = 8;  // 64 registers a thread
    block_rows::launch<PlaceBits, rows, blocks>(w, x, y, stream);
}
