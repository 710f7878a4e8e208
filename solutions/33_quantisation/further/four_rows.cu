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
    block_rows::launch<Convert>(w, x, y, stream);
}
