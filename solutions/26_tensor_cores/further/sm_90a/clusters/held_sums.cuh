// Step 6: a warp rounds its sums to fp16, holds them in 64 more registers, and starts on the next tile at
// once. It sends them while the tensor cores work on that.
#pragma once

#include <kit/ptx.cuh>

#include "multicast.cuh"

// The warp stores four matrices of 8 x 8. Each thread holds a pair from each, just as wgmma leaves them.
// Lane i says where row i % 8 of matrix i / 8 goes.
__device__ inline void stmatrix(__half* row, const unsigned* pairs) {
    const unsigned address = kit::shared_address(row);
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(address),
                 "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
                 : "memory");
}

class HeldSums : public Multicast {
public:
    __device__ void make(Warp& warp, Corner corner) {
        Sums sums = {};
        const int left = multiply_and_send(warp, sums);
        warp.multiply(sums, left);
        hold(sums, corner);
    }

    // The last tile has no other to hide behind.
    __device__ void finish(Warp& warp) const {
#pragma unroll
        for (int box = 0; box < b_boxes; ++box) {
            send(warp, box);
        }
    }

protected:
    // Sends what is held, spread over the first half of the new tile. Returns how many slices are left.
    __device__ int multiply_and_send(Warp& warp, Sums& sums) const {
        int left = warp.problem.slices;
        if (holding_) {
            const int run = left / (2 * b_boxes);
#pragma unroll
            for (int box = 0; box < b_boxes; ++box) {
                warp.multiply(sums, run);
                send(warp, box);
                left -= run;
            }
        }
        return left;
    }

    __device__ void hold(Sums& sums, Corner corner) {
        finish_products(sums);
#pragma unroll
        for (int pair = 0; pair < b_boxes * box_pairs; ++pair) {
            pairs_[pair] = kit::pack(sums[2 * pair], sums[2 * pair + 1]);
        }
        corner_ = corner;
        holding_ = true;
    }

private:
    __device__ void send(Warp& warp, int box) const {
        const int lane = static_cast<int>(threadIdx.x) % 32;
        const int row = lane % warp_rows;
        send_box(warp.outbox(), box, warp.problem.c, corner_, [&](WarpBox& out) {
#pragma unroll
            for (int pair = 0; pair < box_pairs; pair += 4) {  // 16 columns at a time
                const int column = 4 * pair + lane / warp_rows * 8;
                stmatrix(&out[row][swizzled(row, column)], &pairs_[box * box_pairs + pair]);
            }
        });
    }

    unsigned pairs_[b_boxes * box_pairs] = {};
    Corner corner_{};
    bool holding_ = false;
};
