"""Uses the operator as a model would: on a view, in training, and under torch.compile."""

import sys
from collections.abc import Callable

import torch
import torch.nn.functional as F
from norm_op import add_rmsnorm
from torch import Tensor

EPSILON = 1e-5
Norm = Callable[[Tensor, Tensor, Tensor, float], tuple[Tensor, Tensor]]


def eager(x: Tensor, residual: Tensor, weight: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    total = residual + x
    return F.rms_norm(total, weight.shape, weight, epsilon), total


def two_layers(norm: Norm, x: Tensor, residual: Tensor, weight: Tensor) -> Tensor:
    for _ in range(2):
        x, residual = norm(x, residual, weight, EPSILON)
    return x


def gradient(norm: Norm, x: Tensor, residual: Tensor, weight: Tensor) -> Tensor:
    weight = weight.detach().requires_grad_()
    two_layers(norm, x, residual, weight).float().square().mean().backward()
    assert weight.grad is not None
    return weight.grad


def compare(name: str, ours: Tensor, theirs: Tensor) -> bool:
    agrees = bool((ours - theirs).abs().max() <= 0.02 * theirs.abs().max())
    print(f"{name:18}{'agrees with' if agrees else 'DIFFERS from'} eager PyTorch")
    return agrees


def main() -> int:
    if not torch.cuda.is_available():
        print(f"PyTorch {torch.__version__} cannot use the GPU", file=sys.stderr)
        return 77
    torch.manual_seed(39)
    x, residual = torch.randn(2, 512, 576, dtype=torch.bfloat16, device="cuda")
    weight = torch.rand(576, dtype=torch.bfloat16, device="cuda")
    inputs = (x, residual, weight)
    expected = two_layers(eager, *inputs)
    by_columns = x.T.contiguous().T  # the same values, with other strides
    compiled = torch.compile(two_layers, fullgraph=True)
    results = [
        compare("two layers:", two_layers(add_rmsnorm, *inputs), expected),
        compare("on a view:", two_layers(add_rmsnorm, by_columns, residual, weight), expected),
        compare("their gradient:", gradient(add_rmsnorm, *inputs), gradient(eager, *inputs)),
        compare("compiled:", compiled(add_rmsnorm, *inputs), expected),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
