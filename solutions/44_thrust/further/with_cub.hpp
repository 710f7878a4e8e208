// The lesson's summaries with CUB, for stations that are numbered from 0 to station_count - 1.
// Every pointer leads to device memory. Neither function allocates, and neither waits for its kernels.
#pragma once

#include <cstddef>

#include "summary.hpp"

std::size_t sort_scratch_bytes(int n, int station_count);

// Copies the n readings in the order of their stations. `scratch` has sort_scratch_bytes().
void sort_by_station(int n, int station_count, const int* stations, const float* degrees,
                     int* sorted_stations, float* sorted_degrees, void* scratch);

// Writes a Summary for every station. One with no readings gets a count and a sum of 0, a low of infinity and
// a high of minus infinity.
void summarise_sorted(int n, int station_count, const int* sorted_stations, const float* sorted_degrees,
                      Summary* summaries);
