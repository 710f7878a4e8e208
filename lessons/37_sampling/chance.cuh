// Random numbers with no state: each is a hash of what it is for.
#pragma once

#include <cstdint>

// One step of the generator SplitMix64. Changing any bit of x changes about half of the result's.
inline __device__ std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

// Spread evenly between 0 and 1, and never either of them. Small results have as many digits as large ones.
inline __device__ float uniform(std::uint64_t seed, int draw, unsigned token) {
    const std::uint64_t bits = scramble(scramble(scramble(seed) + draw) + token);
    return __ull2float_rz(bits | 1) * 0x1p-64f;
}
