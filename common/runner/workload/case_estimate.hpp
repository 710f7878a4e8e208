// The estimate of a whole case, and the card's roofs above it.
#pragma once

#include "workload/workload.hpp"

namespace steps {

struct CaseEstimate {
    double ms = 0;  // the sum of its launches, memsets and copies, each from a cold cache
    std::vector<estimate::Estimate> launches;
    std::size_t longest = 0;  // of the launches

    [[nodiscard]] estimate::Limit limit() const { return launches.at(longest).limit; }
};

CaseEstimate estimate_case(const CaseWork& work, const estimate::CardModel& card);

// What the card's microbenchmarks reach: with fp16 on the tensor cores, and else with fp32.
double peak_tflop_per_s(const estimate::CardModel& card, const std::string& precision);

// What stands in the place of a peer: the least time that the card needs for the case's bytes or its flops.
struct Roof {
    std::string name;  // copy, fp32 peak, fp16 peak; or launch, for a case that gives neither
    double ms = 0;
};

Roof roof_of(const CaseWork& work, const estimate::CardModel& card);

}  // namespace steps
