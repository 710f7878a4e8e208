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
TOLERANCE = 0.5  # the logits reach 30; we round each vector to bf16, and the recording did not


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
                worst = 0.0
                for ours, theirs in zip(result.draws(), case["draws"], strict=True):
                    self.assertEqual(ours.token, theirs["token"])
                    for token, logit in theirs["logits"].items():
                        error = abs(ours.logits[int(token)] - logit)
                        self.assertLessEqual(error, TOLERANCE)
                        worst = max(worst, error)
                print(f"{case['flags'][:2]}: the logits differ by at most {worst:.3f}", flush=True)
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
