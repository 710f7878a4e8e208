// The functions of weather.hpp for a caller that knows nothing of Thrust, such as the check.
// Every pointer leads to device memory.
#pragma once

#include "summary.hpp"

namespace raw {

double squared_error(int n, const float* degrees, const float* forecast);
int list_frosts(int n, const float* degrees, int* positions);
int summarise(int n, int* stations, float* degrees, Summary* summaries);

}  // namespace raw
