// An estimate in words.
#pragma once

#include <string>
#include <vector>

#include "estimate/model.hpp"

namespace steps::estimate {

// "L1 and shared memory". It is also the value of `limit` in JSON.
std::string limit_name(Limit limit);

// "41 us". More digits than this would claim too much.
std::string duration_text(double ms);

// One sentence on what to try.
std::string advice(const sim::LaunchWork& launch, const Estimate& estimate);

// A sentence for each reason to trust the estimate less than usual.
Strings doubts(const sim::LaunchWork& launch);

// All that there is to say of a program's launches. Those that are alike are told once.
std::string report(const std::vector<sim::LaunchWork>& launches, const CardModel& card);

}  // namespace steps::estimate
