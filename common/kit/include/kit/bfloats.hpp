// Converts whole arrays between float and bf16, on the host.
#pragma once

#include <cuda_bf16.h>

#include <algorithm>
#include <vector>

namespace kit {

// Rounds to the nearest.
inline std::vector<__nv_bfloat16> to_bfloats(const std::vector<float>& values) {
    std::vector<__nv_bfloat16> bfloats(values.size());
    std::transform(values.begin(), values.end(), bfloats.begin(),
                   [](float x) { return __float2bfloat16(x); });
    return bfloats;
}

// Loses nothing: a bf16 is the upper half of a float.
inline std::vector<float> to_floats(const std::vector<__nv_bfloat16>& bfloats) {
    std::vector<float> values(bfloats.size());
    std::transform(bfloats.begin(), bfloats.end(), values.begin(),
                   [](__nv_bfloat16 x) { return __bfloat162float(x); });
    return values;
}

}  // namespace kit
