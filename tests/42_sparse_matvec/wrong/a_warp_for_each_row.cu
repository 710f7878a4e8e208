// Right and coalesced, but a long row is still left to one warp.
// expect: among short ones, the values are right, but one block makes

#include "sparse_matvec.hpp"

__global__ void row_by_warp(Csr a, const float* x, float* y) {
    const int end = a.starts[blockIdx.x + 1];
    float part = 0;
    for (int e = a.starts[blockIdx.x] + threadIdx.x; e < end; e += 32) {
        part += a.values[e] * x[a.columns[e]];
    }
    for (int step = 16; step > 0; step /= 2) {
        part += __shfl_down_sync(~0U, part, step);
    }
    if (threadIdx.x == 0) {
        y[blockIdx.x] = part;
    }
}

void sparse_matvec(Csr a, const float* x, float* y, int*) {
    if (a.rows > 0) {
        row_by_warp<<<a.rows, 32>>>(a, x, y);
    }
}
