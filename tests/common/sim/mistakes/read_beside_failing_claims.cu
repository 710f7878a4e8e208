// A plain read races with atomics only if one of them changes the value, even if that is the last to run.
// HINT: make it an atomic load
#include <support.hpp>

__global__ void claim(int* owner, int* seen) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread % 2 == 0) {
        seen[thread] = *owner;  // FAULT: data race
    } else {
        atomicCAS(owner, thread == 127 ? EITHER(5, 0) : 5, thread);
        atomicMin(owner, 1000);
    }
}

int main() {
    const Array<int> owner(1);
    const Array<int> seen(128);
    claim<<<2, 64>>>(owner, seen);
    FINISH(owner[0] == 0);
}
