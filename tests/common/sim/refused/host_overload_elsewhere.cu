// The overload that is called is the host's, and has its body in another file.
__device__ float twice(float x) {
    return 2 * x;
}

int twice(int x);

__global__ void scale(int* whole) {
    *whole = twice(*whole);  // FAULT: host function in a kernel: the kernel scale calls twice
}
