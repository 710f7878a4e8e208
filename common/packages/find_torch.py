"""Usage: python3 find_torch.py

Prints this Python's own path and the folder of its PyTorch, if it has what a lesson with a PyTorch operator
needs. If not, it prints what it lacks and then the files whose coming would change that, and fails.
It does not import PyTorch, which takes seconds.
"""

import site
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

PYTORCH = "PyTorch 2.10 or later, built for CUDA"


def lack(what: str, file: str) -> NoReturn:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    print(what, *(Path(folder, file) for folder in folders), sep="\n")
    sys.exit(1)


spec = find_spec("torch")
if spec is None or spec.origin is None:
    lack(PYTORCH, "torch/lib/libtorch_cuda.so")
torch = Path(spec.origin).parent
for file in ("include/torch/csrc/stable/macros.h", "lib/libtorch_cuda.so"):  # the header came with 2.10
    if not (torch / file).exists():
        lack(PYTORCH, f"torch/{file}")
if find_spec("pytest") is None:
    lack("pytest beside its PyTorch", "pytest/__init__.py")
print(sys.executable, torch, sep="\n")
