#pragma once

#include <kit/compare.hpp>
#include <kit/product.hpp>

// For an fp32 sum of k products, rounded to fp16 at the end. That rounding changes a value by up to 1 part in
// 2048, and this allows twice as much.
inline kit::Tolerance rounded_once(int k) {
    return {kit::fp32_product_tolerance(k).absolute, 1.0 / 1024};
}
