// Three questions about n readings of temperature. n may be 0, and no reading is NaN.
// No two arrays overlap. Each function returns when its result is ready.
#pragma once

#include <thrust/device_ptr.h>

#include "summary.hpp"

// The sum of (degrees[i] - forecast[i])^2, added up in double precision.
double squared_error(int n, thrust::device_ptr<const float> degrees,
                     thrust::device_ptr<const float> forecast);

// Writes each i with degrees[i] < 0 to `positions`, in rising order, and returns how many there are.
// `positions` has room for just that many.
int list_frosts(int n, thrust::device_ptr<const float> degrees, thrust::device_ptr<int> positions);

// Reading i comes from stations[i], any int from 0 up. Writes a Summary of each station's readings, by
// rising station, and returns how many there are. `summaries` has room for just that many.
// It may reorder `stations` and `degrees`.
int summarise(int n, thrust::device_ptr<int> stations, thrust::device_ptr<float> degrees,
              thrust::device_ptr<Summary> summaries);
