#pragma once

#include "sampling.hpp"
#include "weights.hpp"

// For a GPU: predicts the time of a step that reads `bytes` of weights, by the formula of lesson 16. Then
// measures it, and prints both on standard error.
void predict_and_measure(const Weights& weights, double bytes, Sampling sampling);
