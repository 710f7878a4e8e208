#pragma once

#include "sparse_matvec.hpp"

// Each of these does what sparse_matvec() does, and builds on the one before.
void sparse_matvec_by_runs(Csr a, const float* x, float* y, int* scratch);
void sparse_matvec_with_early_starts(Csr a, const float* x, float* y, int* scratch);
void sparse_matvec_with_marks(Csr a, const float* x, float* y, int* scratch);

// The two halves of a product. The first, from step 1, clears y and fills first_rows. The second, from step
// 2, adds a x to y.
void set_up_by_search(Csr a, int* first_rows, float* y);
void add_with_early_starts(Csr a, const int* first_rows, const float* x, float* y);
