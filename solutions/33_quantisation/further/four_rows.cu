// Step 1: a block takes four rows. A code becomes a float as it does in the lesson.

#include "block_rows.cuh"
#include "steps.hpp"

struct Convert {
    static constexpr int zero = 0;

    static __device__ float at(unsigned word, int i) {
        const int code = (word >> (4 * i)) & 15;
        return static_cast<float>(code - 8);
    }
};

void matvec_four_rows(Int4Matrix w, const bf16* x, bf16* y, cudaStream_t stream) {
    constexpr int rows = 4;
    constexpr int blocks = 8;  // 64 registers a thread
    block_rows::launch<Convert, rows, blocks>(w, x, y, stream);
}
