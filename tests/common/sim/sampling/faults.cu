// Ends badly after its first launch: by abort() if it has an argument, and otherwise in a kernel.
__global__ void store(int* place) {
    *place = 1;
}

int main(int count, char** /*arguments*/) {
    int* place = nullptr;
    cudaMalloc(&place, sizeof(int));
    store<<<1, 1>>>(place);
    if (count > 1) {
        abort();
    }
    store<<<1, 1>>>(nullptr);
}
