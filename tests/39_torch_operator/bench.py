"""Usage: bench.py OUT.json

Times the operators beside eager PyTorch, and writes what a benchmark in C++ writes.
"""

import json
import statistics
import sys
from pathlib import Path

import torch

sys.path.append(str(Path(__file__).parents[2] / "common/bench"))
from torch_peer import Timer

ROWS, COLS = 8192, 4096
ROUNDS = 21
FLUSHES = 16

SETUP = """
from norm_op import add_rmsnorm

def eager(x, residual, weight, epsilon):
    total = residual + x
    return F.rms_norm(total, weight.shape, weight, epsilon), total

def in_place():
    out = torch.empty_like(x)
    torch.ops.steps.add_rmsnorm_into(x, residual, weight, 1e-5, out)
    return out, residual

def eager_in_place():
    return F.rms_norm(residual.add_(x), weight.shape, weight, 1e-5), residual

def train(norm):
    inputs = [tensor.detach().requires_grad_() for tensor in (x, residual, weight)]
    return torch.autograd.grad(norm(*inputs, 1e-5), inputs, (grad_out, grad_total))
"""

# Ours, and PyTorch's.
CASES = {
    "in place": ("in_place()", "eager_in_place()"),
    "forward": ("add_rmsnorm(x, residual, weight, 1e-5)", "eager(x, residual, weight, 1e-5)"),
    "forward and backward": ("train(add_rmsnorm)", "train(eager)"),
}
SHAPES = {name: [ROWS, COLS] for name in ("x", "residual", "grad_out", "grad_total")} | {"weight": [COLS]}
TENSORS = {name: {"shape": shape, "dtype": "bfloat16"} for name, shape in SHAPES.items()}


def agree(timer: Timer, scripts: list[dict[str, str]]) -> bool:
    results = []
    for script in scripts:  # each on the same fresh tensors, since it may change them
        torch.manual_seed(39)
        timer.prepare(TENSORS, [script])
        results.append(timer.works[0]())
    return all(
        (ours - theirs).abs().max() <= 0.02 * theirs.abs().max()
        for ours, theirs in zip(*results, strict=True)
    )


def spread(times: list[float]) -> float:
    lower, median, upper = statistics.quantiles(times, method="inclusive")
    return (upper - lower) / median


def measure(timer: Timer, name: str, scripts: list[dict[str, str]]) -> dict[str, object]:
    timer.prepare(TENSORS, scripts)
    flush_bytes = 2 * torch.cuda.get_device_properties().L2_cache_size
    rounds = [[timer.time_ms(script, flush_bytes, FLUSHES) for script in (0, 1)] for _ in range(ROUNDS)]
    ours, theirs = map(list, zip(*rounds, strict=True))
    return {
        "case": f"{name} {ROWS}x{COLS}",
        "ms": statistics.median(ours),
        "peer": "torch",
        "peer_ms": statistics.median(theirs),
        "spread": spread(ours),
        "peer_spread": spread(theirs),
        "runs": ROUNDS,
    }


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    if not torch.cuda.is_available():
        print(f"skipped: PyTorch {torch.__version__} cannot use the GPU", file=sys.stderr)
        return 77
    timer = Timer()
    results = []
    for name, expressions in CASES.items():
        scripts = [{"setup": SETUP, "expression": expression} for expression in expressions]
        if not agree(timer, scripts):
            print(f"error: case {name}: the results differ from eager PyTorch's", file=sys.stderr)
            return 1
        results.append(measure(timer, name, scripts))
        Path(sys.argv[1]).write_text(json.dumps({"device": torch.cuda.get_device_name(), "results": results}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
