// Faster versions of diffuse(), with the same arguments and the same result.
#pragma once

#include "heat.hpp"

// Several steps in each pass over memory. Steps that are left over go to diffuse().
float* diffuse_in_passes(Box box, float rate, int steps, float* cells, float* spare);

// The same, four cells of a row at a time. Unless every row begins at a multiple of 16 bytes, it calls
// diffuse_in_passes(), which also takes the steps that are left over.
float* diffuse_in_quads(Box box, float rate, int steps, float* cells, float* spare);
