// Step 3: eight rows share each load of x, at the price of fewer warps on a multiprocessor.

#include "block_rows.cuh"
#include "place_bits.cuh"
#include "steps.hpp"

void matvec_eight_rows(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    constexpr int rows = 8;
    constexpr int blocks = 6;  // 80 registers a thread
    block_rows::launch<PlaceBits, rows, blocks>(w, x, y, stream);
}
