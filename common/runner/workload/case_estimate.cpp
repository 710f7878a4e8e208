#include "workload/case_estimate.hpp"

namespace steps {
namespace {

double copy_ms(double bytes, const estimate::CardModel& card) {
    return (card.launch_ns + bytes / card.copy_rate) / 1e6;
}

}  // namespace

CaseEstimate estimate_case(const CaseWork& work, const estimate::CardModel& card) {
    CaseEstimate whole;
    for (const sim::LaunchWork& launch : work.launches) {
        const double ms = whole.launches.emplace_back(estimate::estimate_launch(launch, card)).ms;
        whole.ms += ms;
        if (ms > whole.launches[whole.longest].ms) {
            whole.longest = whole.launches.size() - 1;
        }
    }
    for (const double bytes : work.moved_bytes) {
        whole.ms += copy_ms(bytes, card);
    }
    return whole;
}

double peak_tflop_per_s(const estimate::CardModel& card, const std::string& precision) {
    constexpr double lanes = 32;
    double multiply_adds = card.float_cycles > 0 ? lanes / card.float_cycles : 0;  // of an SM in a cycle
    if (precision == "fp16") {
        multiply_adds = card.tensor_half_rate;
    }
    return 2 * multiply_adds * card.sms * card.gigahertz / 1e3;
}

Roof roof_of(const CaseWork& work, const estimate::CardModel& card) {
    const std::string precision = work.precision == "fp16" ? "fp16" : "fp32";
    const double peak = peak_tflop_per_s(card, precision);
    const Roof arithmetic{precision + " peak", copy_ms(0, card) + (peak > 0 ? work.flops / peak / 1e9 : 0)};
    const Roof memory{work.bytes > 0 ? "copy" : "launch", copy_ms(work.bytes, card)};
    return arithmetic.ms > memory.ms ? arithmetic : memory;
}

}  // namespace steps
