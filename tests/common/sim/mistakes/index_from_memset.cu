// cudaMemset sets every byte, so the index is 0x01010101. That leads past the array's own surroundings.
// HINT: may not even be the array that was meant
#include <support.hpp>

__global__ void append(const int* length, int* queue) {
    queue[*length] = 7;  // FAULT: out of bounds
}

int main() {
    const Array<int> length(1);
    const Array<int> queue(4);
    cudaMemset(length, 1, EITHER(1, sizeof(int)));
    append<<<1, 1>>>(length, queue);
    FINISH(queue[1] == 7);
}
