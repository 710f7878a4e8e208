// Several threads can find a place free before any of them has taken it.
// HINT: atomicCAS tests and writes in one step
#include <support.hpp>

__device__ bool take(int* place) {
    if (*place != 0) {  // FAULT: data race
        return false;
    }
    *place = 1;
    return true;
}

__global__ void compete(int* place, int* won) {
    won[blockIdx.x] = EITHER(atomicCAS(place, 0, 1) == 0, take(place)) ? 1 : 0;
}

int main() {
    const Array<int> place(1);
    const Array<int> won(2);
    compete<<<2, 1>>>(place, won);
    FINISH(won[0] + won[1] == 1);
}
