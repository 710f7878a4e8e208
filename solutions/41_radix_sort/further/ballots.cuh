// Step 2: a match takes longer the more different digits a warp has. Eight ballots always take the same time.
#pragma once

#include "one_sweep.cuh"

namespace sweep {

struct Ballots : OneSweep {
    // The lanes that agree with this one on whether `bit` is 0. That is a ballot, which the lanes with a 0
    // flip. Written in C++, it takes twice as many instructions.
    __device__ static unsigned agreeing_lanes(unsigned bit) {
        unsigned lanes;
        asm volatile(
            "{ .reg .pred set;"
            "  setp.ne.u32 set, %1, 0;"
            "  vote.sync.ballot.b32 %0, set, 0xffffffff;"
            "  @!set not.b32 %0, %0; }"
            : "=r"(lanes)
            : "r"(bit));
        return lanes;
    }

    __device__ static unsigned peers(unsigned digit) {
        unsigned lanes = all_lanes;
#pragma unroll
        for (int bit = 0; bit < digit_bits; ++bit) {
            lanes &= agreeing_lanes(digit & (1U << bit));
        }
        return lanes;
    }
};

}  // namespace sweep
