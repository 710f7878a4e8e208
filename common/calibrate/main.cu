// Measures the card, and prints its file. Exit codes: 0 measured, 1 an error, 77 no GPU.
#include <iostream>

#include <kit/program.hpp>

#include "calibration.cuh"

int main() {
    int devices = 0;
    if (const cudaError_t error = cudaGetDeviceCount(&devices); error != cudaSuccess || devices == 0) {
        std::cerr << "skipped: calibrating needs a GPU, and there is none to use (" << cudaGetErrorName(error)
                  << ")\n";
        return 77;
    }
    return kit::run([] {
        calibrate::Calibration run;
        calibrate::measure_blocks(run);
        calibrate::measure_memory(run);
        calibrate::measure_sm(run);
        calibrate::measure_arithmetic(run);
        calibrate::measure_tensor_cores(run);
        calibrate::measure_atomics(run);
        std::cout << run.text();
    });
}
