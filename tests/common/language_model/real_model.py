"""Holds the real model, in the simulator, to what record.py recorded.    usage: real_model.py FOLDER"""

import json
import resource
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from model_files import change_config, read_tensors, write_shards
from model_runs import Run, run

HERE = Path(__file__).resolve().parent
FOLDER = Path(sys.argv[1])
CASES = [json.loads(line) for line in (HERE / "recorded.jsonl").read_text(encoding="utf-8").splitlines()]
VOCABULARY = 49152
# The logits reach 30, and were recorded in floats. In bf16, transformers itself is off by up to 0.54, and by
# up to 0.19 in the mean of a case.
WORST_ERROR = 1.0
MEAN_ERROR = 0.25


def lesson(folder: Path, *flags: object, typed: str = "") -> Run:
    command = [HERE.parents[2] / "steps", "run", 38, "--solution", "--sim", "--", "--model", folder]
    return run([*command, *flags], typed.encode())


class RealModel(unittest.TestCase):
    def test_the_text_and_the_logits_are_those_of_transformers(self) -> None:
        for case in CASES:
            with self.subTest(flags=case["flags"]):
                result = lesson(FOLDER, *case["flags"], "--logits", VOCABULARY, typed=case["typed"])
                self.assertIn("this is a fast run", result.notes)
                self.assertEqual(result.text, case["text"])
                errors = []
                for ours, theirs in zip(result.draws(), case["draws"], strict=True):
                    self.assertEqual(ours.token, theirs["token"])
                    errors += [abs(ours.logits[int(key)] - logit) for key, logit in theirs["logits"].items()]
                mean = sum(errors) / len(errors)
                print(f"{case['flags'][:2]}: off by {mean:.2f}, and at most {max(errors):.2f}", flush=True)
                self.assertLessEqual(mean, MEAN_ERROR)
                self.assertLessEqual(max(errors), WORST_ERROR)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024, 2e9)

    def test_a_copy_in_shards_with_a_head_of_its_own_gives_the_same_text(self) -> None:
        tensors = read_tensors(FOLDER / "model.safetensors")
        with tempfile.TemporaryDirectory() as name:
            copy = Path(name)
            for file in FOLDER.glob("*.json"):
                shutil.copyfile(file, copy / file.name)
            write_shards(copy, tensors | {"lm_head.weight": tensors["model.embed_tokens.weight"]}, 3)
            change_config(copy, tie_word_embeddings=False)
            self.assertEqual(lesson(copy, *CASES[0]["flags"]).text, CASES[0]["text"])

    def test_smaller_weights_still_know_an_easy_answer(self) -> None:
        for weights in ("int8", "int4"):
            result = lesson(FOLDER, "--weights", weights, "--prompt", "Monday, Tuesday,", "--tokens", 1)
            self.assertEqual(result.text, "Monday, Tuesday, Wednesday\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
