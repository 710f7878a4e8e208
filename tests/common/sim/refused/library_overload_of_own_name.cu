// The program has a device function of this name, but the one that is called is the library's.
#include <cstdlib>

__device__ int rand(int seed) {
    return seed * 1103515245 + 12345;
}

__global__ void draw(int* out) {
    *out = rand();  // FAULT: host function in a kernel: the kernel draw calls rand
}
