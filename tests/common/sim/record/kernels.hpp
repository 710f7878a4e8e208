// Watched code for record_test.cpp. Each function launches one kernel and does not wait for it.
#pragma once

#include <cuda_runtime.h>

void fill_every(int stride, int n, float* data, cudaStream_t stream = nullptr);
void fill_columns(int row_length, float* data);
void take_turns(int blocks, int threads, int* next, int* turns);
void fill_on_host(int n, float* data);
float sum_on_host(int n, const float* data);
