// Python can pass any tensor, and a kernel believes what it is told. These checks stand between them.
#pragma once

#include <torch/csrc/stable/tensor.h>
#include <torch/headeronly/util/Exception.h>

#include <climits>
#include <cstdint>

struct Rows {
    int count = 0;
    int cols = 0;
};

// The last axis is a row, and all the others together count the rows. Strides are left to the caller.
// STD_TORCH_CHECK throws, and Python gets a RuntimeError.
inline Rows checked_rows(const torch::stable::Tensor& x, const torch::stable::Tensor& residual,
                         const torch::stable::Tensor& weight, const torch::stable::Tensor& out) {
    for (const torch::stable::Tensor* tensor : {&x, &residual, &weight, &out}) {
        STD_TORCH_CHECK(tensor->scalar_type() == torch::headeronly::ScalarType::BFloat16,
                        "every tensor must be bfloat16");
        STD_TORCH_CHECK(tensor->is_cuda() && tensor->get_device_index() == x.get_device_index(),
                        "every tensor must be on the same GPU");
    }
    STD_TORCH_CHECK(x.dim() > 0, "x must have at least one axis");
    STD_TORCH_CHECK(residual.sizes().equals(x.sizes()) && out.sizes().equals(x.sizes()),
                    "residual and out must have the shape of x");
    const std::int64_t cols = x.size(x.dim() - 1);
    STD_TORCH_CHECK(weight.dim() == 1 && weight.size(0) == cols, "weight must be one row of ", cols);
    const std::int64_t count = cols == 0 ? 0 : x.numel() / cols;
    STD_TORCH_CHECK(count <= INT_MAX && cols <= INT_MAX, "the rows and the columns must each fit an int");
    return {static_cast<int>(count), static_cast<int>(cols)};
}
