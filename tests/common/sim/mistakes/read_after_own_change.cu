// A change that a barrier has settled is no race, however many claims fail later. But to have been the last
// of several to change a value settles nothing.
#include <support.hpp>

__global__ void count(int* total, int* seen) {
    const bool is_last = threadIdx.x == blockDim.x - 1;
    if (EITHER(threadIdx.x == 0, true)) {
        atomicAdd(total, 1);
    }
    EITHER(__syncthreads(), );
    atomicCAS(total, -1, 0);
    if (is_last) {
        *seen = *total;  // FAULT: data race
    }
}

int main() {
    const Array<int> total(1);
    const Array<int> seen(1);
    count<<<1, 64>>>(total, seen);
    FINISH(seen[0] == 1);
}
