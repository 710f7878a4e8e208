// Lesson 39: your kernel as an operator of PyTorch. README.md, beside this file, explains the task.
// Check your work with: ./steps check 39

#include <cuda_runtime.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/macros.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

#include "arguments.hpp"
#include "rmsnorm.hpp"

using torch::stable::Tensor;

static void add_rmsnorm_into(const Tensor& x, const Tensor& residual, const Tensor& weight, double epsilon,
                             const Tensor& out) {
    const Rows rows = checked_rows(x, residual, weight, out);
    const torch::stable::accelerator::DeviceGuard on_its_gpu(x.get_device_index());

    // TODO: Stage 2. Any of the four may be a view. Which of them can a copy stand in for?

    // TODO: Stage 3. Into which stream did PyTorch put the work that makes x?
    cudaStream_t stream = nullptr;
    add_rmsnorm(rows.count, rows.cols, static_cast<const bf16*>(x.const_data_ptr()),
                static_cast<bf16*>(residual.mutable_data_ptr()),
                static_cast<const bf16*>(weight.const_data_ptr()), static_cast<float>(epsilon),
                static_cast<bf16*>(out.mutable_data_ptr()), stream);
    STD_CUDA_KERNEL_LAUNCH_CHECK();
}

// The schema. (a!) and (b!) tell PyTorch which tensors are written.
STABLE_TORCH_LIBRARY(steps, library) {
    library.def(
        "add_rmsnorm_into(Tensor x, Tensor(a!) residual, Tensor weight, float epsilon, "
        "Tensor(b!) out) -> ()");
}

STABLE_TORCH_LIBRARY_IMPL(steps, CUDA, library) {
    library.impl("add_rmsnorm_into", TORCH_BOX(&add_rmsnorm_into));
}
