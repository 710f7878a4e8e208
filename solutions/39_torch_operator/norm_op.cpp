#include <cuda_runtime.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/macros.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

#include "arguments.hpp"
#include "rmsnorm.hpp"

using torch::stable::Tensor;

static cudaStream_t current_stream(int device) {
    void* stream = nullptr;
    TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(device, &stream));
    return static_cast<cudaStream_t>(stream);
}

static void add_rmsnorm_into(const Tensor& x, const Tensor& residual, const Tensor& weight, double epsilon,
                             const Tensor& out) {
    const Rows rows = checked_rows(x, residual, weight, out);
    const torch::stable::accelerator::DeviceGuard on_its_gpu(x.get_device_index());

    // An input can be replaced by a copy. What we wrote into a copy, the caller would never see.
    STD_TORCH_CHECK(residual.is_contiguous() && out.is_contiguous(), "residual and out must be contiguous");
    const Tensor compact_x = torch::stable::contiguous(x);
    const Tensor compact_weight = torch::stable::contiguous(weight);

    // The copies may be freed before the kernel runs. PyTorch reuses them only for later work in this stream.
    cudaStream_t stream = current_stream(x.get_device_index());
    add_rmsnorm(rows.count, rows.cols, static_cast<const bf16*>(compact_x.const_data_ptr()),
                static_cast<bf16*>(residual.mutable_data_ptr()),
                static_cast<const bf16*>(compact_weight.const_data_ptr()), static_cast<float>(epsilon),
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
