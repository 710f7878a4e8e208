// Makes a float of a code with no conversion.
#pragma once

struct PlaceBits {
    static constexpr int zero = 128 + 8;

    // 0x43000000 is 128, and in that float bit 16 is worth 1. So with a code in byte 2 it is 128 + code.
    static __device__ float at(unsigned word, int i) {
        const unsigned bytes = (i % 2 == 0 ? word : word >> 4) & 0x0f0f0f0f;
        return __uint_as_float(__byte_perm(bytes, 0x43000000, 0x7044 + ((i / 2) << 8)));
    }
};
