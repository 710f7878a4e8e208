// Step 3: a look-back asks for several posts at once, and so waits for memory once for all of them.
#pragma once

#include "ballots.cuh"

namespace sweep {

struct Window : Ballots {
    static constexpr int width = 4;

    __device__ static int look_back(Column column, int tile) {
        int sum = 0;
        for (int nearest = tile - 1;; nearest -= width) {
            Post posts[width];
#pragma unroll
            for (int k = 0; k < width; ++k) {
                posts[k] = column.peek(max(nearest - k, -1));
            }
            // Tile -1 has an end, so this never gets beyond it.
#pragma unroll
            for (int k = 0; k < width; ++k) {
                const Post post = posts[k].is_there() ? posts[k] : column.wait_for(nearest - k);
                sum += post.value();
                if (post.is_end()) {
                    return sum;
                }
            }
        }
    }
};

}  // namespace sweep
