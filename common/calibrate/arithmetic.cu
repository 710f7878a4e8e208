// What each kind of arithmetic costs. The values of every chain settle in the function's everyday range.
#include <cuda_fp16.h>

#include "chains.cuh"

namespace calibrate {
namespace {

using Wide = unsigned long long;

// The overloads for float are expf, logf and so on.
template <typename T>
void measure_library(Calibration& run, const std::string& type) {
    const auto call = [&](const std::string& name, auto step) {
        measure_step<T, 3>(run, type + "_" + name, name, step);
    };
    measure_step<T, 64>(run, type, "a * b + c",
                        [] __device__(T x, Inputs in) { return x * T(in.one) + T(in.one); });
    call("division", [] __device__(T x, Inputs in) { return T(in.one) / (x + 1); });
    call("sqrt", [] __device__(T x, Inputs) { return sqrt(x + 1); });
    call("exp", [] __device__(T x, Inputs) { return exp(-x); });
    call("log", [] __device__(T x, Inputs) { return log(x + 2); });
    call("sin", [] __device__(T x, Inputs) { return sin(x + 1); });
    call("tanh", [] __device__(T x, Inputs) { return tanh(x + 1); });
    call("erf", [] __device__(T x, Inputs) { return erf(x + 1); });
    call("pow", [] __device__(T x, Inputs in) { return pow(x + 2, T(in.one) / 3); });
}

}  // namespace

void measure_arithmetic(Calibration& run) {
    run.heading("Arithmetic, in cycles of an SM for the 32 lanes of a warp");
    measure_library<float>(run, "float");
    measure_library<double>(run, "double");
    measure_step<unsigned>(run, "half", "a * b + c on pairs", [] __device__(unsigned x, Inputs in) {
        asm("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(x) : "r"(in.zero));
        return x;
    });
    measure_step<unsigned>(
        run, "integer", "products and logic by turns",
        [] __device__(unsigned x, Inputs in) { return (x * x + in.zero) ^ 0x5bd1e995U; }, 2);
    measure_step<unsigned>(
        run, "logic", "shifts and logic",
        [] __device__(unsigned x, Inputs in) { return (x >> in.zero) ^ (x | 5); }, 2);
    measure_step<int, 3>(run, "integer_division", "by a variable that changes",
                         [] __device__(int x, Inputs) { return 1'000'000 / (x + 3); });
    measure_step<int, 3>(
        run, "fixed_division", "by a variable that stays the same",
        [] __device__(int x, Inputs in) { return (x + 1'000'000) / static_cast<int>(in.zero + 3); });
    measure_step<Wide, 3>(run, "wide_division", "of 64-bit numbers that would fit 32",
                          [] __device__(Wide x, Inputs) { return 1'000'000 / (x + 3); });
    measure_step<float>(
        run, "conversion", "between float and int",
        [] __device__(float x, Inputs in) {
            return static_cast<float>(static_cast<int>(x) ^ static_cast<int>(in.zero));
        },
        2);
    measure_step<float>(run, "special", "a fast intrinsic, such as __expf",
                        [] __device__(float x, Inputs) { return __expf(-x); });
}

}  // namespace calibrate
