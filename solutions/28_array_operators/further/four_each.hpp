#pragma once

#include <nd/cuda/connect.hpp>

// A launcher for nd::Binary::multiply. It does not connect itself, so it can be linked beside the lesson's.
void launch_multiply_four_each(const nd::Input& a, const nd::Input& b, nd::Index count, float* out);
