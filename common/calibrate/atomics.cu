// What atomic additions cost when they are spread out, and when they meet.
#include "chains.cuh"

namespace calibrate {
namespace {

constexpr int turns = 8;

// The compiler cannot see that the lanes of a warp share an address, so it does not merge their additions.
template <typename T>
__global__ void add(unsigned* data, unsigned mask, bool at_random, unsigned lanes) {
    if (threadIdx.x % 32 >= lanes) {
        return;
    }
    for (int turn = 0; turn < turns; ++turn) {
        const unsigned n = turn * gridDim.x * blockDim.x + thread_number();
        atomicAdd(reinterpret_cast<T*>(data) + ((at_random ? scramble(n) : n) & mask),
                  static_cast<T>(n % 3 + 1));
    }
}

// Nanoseconds for each request of a warp.
template <typename T>
double request_ns(Calibration& run, int blocks, unsigned elements, bool at_random, unsigned lanes = 32) {
    return run.nanoseconds([&] {
        add<T><<<blocks, block_size>>>(run.data(), elements - 1, at_random, lanes);
    }) / (blocks * turns * block_size / 32.0);
}

template <typename T>
void measure_type(Calibration& run, const std::string& type) {
    const unsigned many = run.cached_words();
    run.put(type + "_atomic_ns", request_ns<T>(run, 1 << 15, many, false),
            "32 neighbours, and no two warps meet");
    run.put(type + "_scattered_atomic_ns", request_ns<T>(run, 1 << 13, many, true), "32 places at random");
    run.put(type + "_hot_line_ns", request_ns<T>(run, 1 << 12, 32, false),
            "all warps on the same 32 neighbours");
    run.put(type + "_hot_lane_ns", request_ns<T>(run, 1 << 12, 1, false, 1),
            "one lane of each on the same address");
    run.put(type + "_hot_warp_ns", request_ns<T>(run, 1 << 9, 1, false), "all lanes on the same address");
}

// `apart` is 1 for an address to each lane, and 0 for one to each warp.
template <typename T>
double shared_cycles(Calibration& run, unsigned apart, int count) {
    return step_cycles<unsigned>(
        run,
        [apart] __device__(unsigned x, Inputs in) {
            atomicAdd(reinterpret_cast<T*>(in.shared) + threadIdx.x / 32 * 32 + threadIdx.x % 32 * apart,
                      T(in.one));
            return x;
        },
        count);
}

}  // namespace

void measure_atomics(Calibration& run) {
    CUDA_CHECK(cudaMemset(run.data(), 0, run.cached_words() * sizeof(unsigned)));
    run.heading("Atomics in global memory, in nanoseconds of the card for one request of a warp");
    measure_type<unsigned>(run, "integer");
    measure_type<float>(run, "float");
    run.put("atomic_latency",
            step_latency<unsigned>(run,
                                   [] __device__(unsigned x, Inputs in) {
                                       return atomicAdd(in.data + threadIdx.x + x, 1) & in.zero;
                                   }),
            "cycles until the old value is there");

    run.heading("Atomics in shared memory, in cycles of an SM for one request of a warp");
    run.put("integer_shared_atomic_cycles", shared_cycles<unsigned>(run, 1, 16), "32 addresses");
    run.put("integer_shared_hot_cycles", shared_cycles<unsigned>(run, 0, 4), "one address");
    run.put("float_shared_atomic_cycles", shared_cycles<float>(run, 1, 16), "32 addresses");
    run.put("float_shared_hot_cycles", shared_cycles<float>(run, 0, 1), "one address");
    run.put("shared_count_cycles",
            step_cycles<unsigned>(
                run,
                [] __device__(unsigned x, Inputs in) {
                    atomicAdd(in.shared + threadIdx.x * in.zero, 1);
                    return x;
                },
                4),
            "adding the constant 1 at one address");
}

}  // namespace calibrate
