# Lesson 39: what autograd and torch.compile need of an operator. README.md explains the task.
# Check your work with: ./steps check 39

from pathlib import Path
from typing import Any

import torch
from torch import Tensor

torch.ops.load_library(Path(__file__).with_name("libnorm_op.so"))


@torch.library.custom_op("steps::add_rmsnorm", mutates_args=(), device_types="cuda")
def add_rmsnorm(x: Tensor, residual: Tensor, weight: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    """Returns (out, total): total is residual + x, and out is its RMSNorm. The inputs stay as they are."""
    # TODO: Stage 2. Which strides do these two get, if x or residual is transposed?
    total = residual.clone()
    out = torch.empty_like(x)
    torch.ops.steps.add_rmsnorm_into(x, total, weight, epsilon, out)
    return out, total


@add_rmsnorm.register_fake
def fake(x: Tensor, residual: Tensor, weight: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    # TODO: Stage 5. Return empty tensors that are like the real results in all but their values.
    raise NotImplementedError("the fake is not written yet")


def save(ctx: Any, inputs: tuple[Tensor, Tensor, Tensor, float], output: tuple[Tensor, Tensor]) -> None:
    _, _, weight, ctx.epsilon = inputs
    _, total = output
    ctx.save_for_backward(total, weight)  # backward finds them in ctx.saved_tensors


def backward(ctx: Any, grad_out: Tensor, grad_total: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
    # TODO: Stage 4. Return the gradients of x, residual and weight, and None for epsilon.
    raise NotImplementedError("backward is not written yet")


add_rmsnorm.register_autograd(backward, setup_context=save)
