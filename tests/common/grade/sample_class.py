#!/usr/bin/env python3
"""Grades a made-up class on the real course, times that, and verifies every mark.

Each file is a solution (six in ten), a starter or a wrong answer of tests/NN_name/wrong/. No two are alike,
so that no result and no compiler cache serves twice. Some are saved as other systems save them.
"""

import argparse
import csv
import random
import resource
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SAVED_AS = [
    ("utf-8", "\n"),
    ("utf-8", "\r\n"),
    ("utf-8-sig", "\r\n"),
    ("utf-16", "\r\n"),
    ("utf-16", "\n"),
]


def files_of(folder: Path) -> dict[str, str]:
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return {file.name.removesuffix(".shipped"): file.read_text(encoding="utf-8") for file in files}


def edited(solution: dict[str, str], edit: Path, name: str) -> dict[str, str]:
    """The solution with the hunks of `edit`, which begin in the file `name`."""
    files = {file: [line.strip() for line in text.splitlines()] for file, text in solution.items()}
    for hunk in edit.read_text(encoding="utf-8").split("\n\n"):
        lines = hunk.splitlines()
        name = next((line.removeprefix("file:").strip() for line in lines if line.startswith("file:")), name)
        old, new = ([line[1:].strip() for line in lines if line.startswith(sign)] for sign in "-+")
        source = files[name]
        start = next(i for i in range(len(source)) if source[i : i + len(old)] == old)
        source[start : start + len(old)] = new
    return {file: "\n".join(lines) + "\n" for file, lines in files.items()}


def answer_to(lesson: str, chance: random.Random) -> tuple[dict[str, str], str]:
    """A student's files, and the mark that they deserve."""
    solution = files_of(ROOT / "solutions" / lesson)
    draw = chance.random()
    if draw < 0.6:
        return solution, "pass"
    if draw < 0.7:
        return files_of(ROOT / "tests" / lesson / "starter"), "fail"
    words = (ROOT / "lessons" / lesson / "CMakeLists.txt").read_text(encoding="utf-8").split()
    edit = chance.choice(sorted((ROOT / "tests" / lesson / "wrong").glob("*.edit")))
    return edited(solution, edit, words[words.index("EXERCISE") + 1]), "fail"


def make_class(folder: Path, students: int, lessons: list[str]) -> dict[tuple[str, str], str]:
    chance = random.Random(1)
    expected = {}
    for number in range(students):
        student = f"student é {number:02}"
        top = folder / student / ("my course" if number % 3 == 1 else "")
        encoding, newline = SAVED_AS[number % len(SAVED_AS)]
        for lesson in lessons:
            files, expected[student, lesson] = answer_to(lesson, chance)
            (top / "lessons" / lesson).mkdir(parents=True)
            for name, text in files.items():
                unique = f"{text}[[maybe_unused]] static const int id_{uuid.uuid4().hex} = 0;\n"
                (top / "lessons" / lesson / name).write_text(unique, encoding=encoding, newline=newline)
    return expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lessons", type=int, nargs="+", default=range(1, 10), help="by default, 1 to 9")
    parser.add_argument("--jobs", help="passed on to ./steps grade")
    parser.add_argument("--sandbox", default="auto", help="likewise")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave class/ and out/")
    options = parser.parse_args()
    lessons = [next((ROOT / "lessons").glob(f"{number:02}_*")).name for number in options.lessons]

    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        expected = make_class(folder / "class", options.students, lessons)
        command = [ROOT / "steps", "grade", folder / "class", "--out", folder / "out"]
        command += ["--sandbox", options.sandbox]
        command += ["--lessons", ",".join(lessons), *(["--jobs", options.jobs] if options.jobs else [])]
        start = time.monotonic()
        status = subprocess.run(command, check=False).returncode
        seconds = time.monotonic() - start
        if status != 0:
            return status
        with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as table:
            marks = {(row["student"], name): row[name] for row in csv.DictReader(table) for name in lessons}

    wrong = [key for key in expected if marks.get(key) != expected[key]]
    for key in wrong:
        print(f"{key[1]} of {key[0]} should be {expected[key]}, not {marks.get(key)}")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{len(expected) - len(wrong)} of {len(expected)} marks are as expected.")
    print(f"It took {seconds:.0f} s, and {usage.ru_utime + usage.ru_stime:.0f} s of CPU time.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
