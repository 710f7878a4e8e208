"""Times PyTorch for bench::Torch. Requests and answers are JSON objects, one on each line.

    at the start                                        {"version": "2.11.0"}
    {"expression": "x + 1", "inputs": {"x": [4, 4]}}    {}
    {"tensors": {"x": TENSOR}, "scripts": [SCRIPT]}     {}
    {"flush_bytes": 1024, "flushes": 16, "script": 0}   {"ms": 0.35}

A TENSOR is {"shape": [4, 4], "dtype": "bfloat16"}. A SCRIPT is {"expression": "x + y", "setup": "y = -x"}.
An expression with its inputs is short for one script of float32 tensors. "script": 0 may be left out.

Any answer may be {"error": "..."} instead.
"""

import gc
import importlib
import json
import sys
from collections.abc import Callable
from typing import Any

WARM_UP_RUNS = 3
ATTEMPTS = 6


class Timer:
    def __init__(self) -> None:
        self.torch = importlib.import_module("torch")
        if not self.torch.cuda.is_available():
            raise RuntimeError(f"PyTorch {self.torch.__version__} cannot use the GPU")
        self.torch.set_float32_matmul_precision("highest")  # true fp32, not TF32
        self.start = self.torch.cuda.Event(enable_timing=True)
        self.stop = self.torch.cuda.Event(enable_timing=True)
        self.filler = self.torch.zeros(1, device="cuda")
        # PyTorch now holds its own share of the card, so the benchmark can size its cases by what is left.
        self.torch.cuda.synchronize()
        self.works: list[Callable[[], object]] = []

    def graphed(self, function: Callable[[], object]) -> Callable[[], object]:
        for _ in range(WARM_UP_RUNS):  # what compiles or makes handles cannot be captured
            function()
        graph = self.torch.cuda.CUDAGraph()
        with self.torch.cuda.graph(graph):
            function()
        replay: Callable[[], object] = graph.replay
        return replay

    def random(self, shape: list[int], dtype: str = "float32") -> object:
        return self.torch.empty(shape, dtype=getattr(self.torch, dtype), device="cuda").uniform_(-1, 1)

    def prepare(self, tensors: dict[str, dict[str, Any]], scripts: list[dict[str, str]]) -> None:
        # The benchmark needs the last case's memory too. A script's functions hold on to it in a cycle.
        self.works = []
        gc.collect()
        self.torch.cuda.empty_cache()
        given: dict[str, object] = {
            "torch": self.torch,
            "F": self.torch.nn.functional,
            "graphed": self.graphed,
        }
        given |= {name: self.random(**tensor) for name, tensor in tensors.items()}
        for script in scripts:
            names = dict(given)
            exec(script.get("setup", ""), names)
            work: Callable[[], object] = eval(f"lambda: {script['expression']}", names)
            for _ in range(WARM_UP_RUNS):
                work()
            self.works.append(work)
        self.torch.cuda.synchronize()

    def time_ms(self, script: int, flush_bytes: int, flushes: int) -> float:
        if script >= len(self.works):
            raise RuntimeError("there is no expression to time")
        if self.filler.numel() != flush_bytes // 4:
            self.filler = self.torch.empty(flush_bytes // 4, dtype=self.torch.float32, device="cuda")
        for attempt in range(ATTEMPTS):
            for _ in range(flushes << attempt):
                self.filler.fill_(1)
            self.start.record()
            self.works[script]()
            self.stop.record()
            # If the card is still flushing, it never has to wait for Python between the two events.
            card_kept_busy = not self.start.query()
            self.stop.synchronize()
            if card_kept_busy or flushes == 0:
                return float(self.start.elapsed_time(self.stop))
        raise RuntimeError("Python cannot launch the work before the card has finished flushing")

    def answer(self, request: dict[str, Any]) -> dict[str, float]:
        if "scripts" in request:
            self.prepare(request["tensors"], request["scripts"])
            return {}
        if "expression" in request:
            tensors = {name: {"shape": shape} for name, shape in request["inputs"].items()}
            self.prepare(tensors, [{"expression": request["expression"]}])
            return {}
        return {"ms": self.time_ms(request.get("script", 0), request["flush_bytes"], request["flushes"])}


def main() -> int:
    # Whatever a library prints must not be taken for an answer.
    answers, sys.stdout = sys.stdout, sys.stderr
    try:
        timer = Timer()
        print(json.dumps({"version": str(timer.torch.__version__)}), file=answers, flush=True)
        for line in sys.stdin:
            print(json.dumps(timer.answer(json.loads(line))), file=answers, flush=True)
    except Exception as error:
        print(json.dumps({"error": f"{type(error).__name__}: {error}"}), file=answers, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
