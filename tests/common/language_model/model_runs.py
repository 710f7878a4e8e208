"""Runs lesson 38's program, and reads what --logits makes it print."""

import subprocess
from collections.abc import Sequence
from typing import NamedTuple


class Draw(NamedTuple):
    token: int
    logits: dict[int, float]


class Run(NamedTuple):
    code: int
    text: str
    notes: str

    def draws(self) -> list[Draw]:
        lines = [line.split() for line in self.notes.splitlines() if line.startswith("drew ")]
        return [
            Draw(int(token), {int(key): float(value) for key, value in (pair.split("=") for pair in pairs)})
            for _, token, _, *pairs in lines
        ]


def attempt(command: Sequence[object], typed: bytes = b"") -> Run:
    done = subprocess.run([str(word) for word in command], input=typed, capture_output=True, check=False)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())


def run(command: Sequence[object], typed: bytes = b"") -> Run:
    result = attempt(command, typed)
    if result.code != 0:
        raise AssertionError(f"{command} ended with code {result.code}:\n{result.notes[-2000:]}")
    return result
