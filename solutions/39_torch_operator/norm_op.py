from pathlib import Path
from typing import Any

import torch
from torch import Tensor

torch.ops.load_library(Path(__file__).with_name("libnorm_op.so"))


@torch.library.custom_op("steps::add_rmsnorm", mutates_args=(), device_types="cuda")
def add_rmsnorm(x: Tensor, residual: Tensor, weight: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    """Returns (out, total): total is residual + x, and out is its RMSNorm. The inputs stay as they are."""
    total = residual.clone(memory_format=torch.contiguous_format)
    out = x.new_empty(x.shape)
    torch.ops.steps.add_rmsnorm_into(x, total, weight, epsilon, out)
    return out, total


@add_rmsnorm.register_fake
def fake(x: Tensor, residual: Tensor, weight: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    return x.new_empty(x.shape), x.new_empty(x.shape)


def save(ctx: Any, inputs: tuple[Tensor, Tensor, Tensor, float], output: tuple[Tensor, Tensor]) -> None:
    _, _, weight, ctx.epsilon = inputs
    _, total = output
    ctx.save_for_backward(total, weight)


def backward(ctx: Any, grad_out: Tensor, grad_total: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
    # As in the kernel, all arithmetic is in fp32.
    total, weight = (tensor.float() for tensor in ctx.saved_tensors)
    scale = torch.rsqrt(total.square().mean(-1, keepdim=True) + ctx.epsilon)
    normed = total * scale
    grad_normed = grad_out * weight
    through_out = scale * (grad_normed - normed * (grad_normed * normed).mean(-1, keepdim=True))
    grad_sum = (through_out + grad_total).bfloat16()
    grad_weight = (grad_out * normed).sum_to_size(weight.shape).bfloat16()
    return grad_sum, grad_sum, grad_weight, None


add_rmsnorm.register_autograd(backward, setup_context=save)
