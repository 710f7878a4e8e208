"""Tests the program on models that take a moment.    usage: tiny_models.py PROGRAM"""

import json
import os
import random
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from model_files import END_TOKEN, Tensor, change_config, write_byte_tokenizer, write_shards, write_tensors
from model_runs import Draw, attempt, run

PROGRAM = sys.argv[1]
WIDTH, MLP_WIDTH, KEY_WIDTH, VOCABULARY = 16, 24, 8, 258
EMBEDDING = "model.embed_tokens.weight"


def random_tensor(name: str, *shape: int) -> Tensor:
    numbers = random.Random(name)
    count = shape[0] * shape[1] if len(shape) == 2 else shape[0]
    return Tensor(list(shape), b"".join(struct.pack("<f", numbers.uniform(-1, 1))[2:] for _ in range(count)))


def random_tensors() -> dict[str, Tensor]:
    layer = {
        "input_layernorm": [WIDTH],
        "self_attn.q_proj": [WIDTH, WIDTH],
        "self_attn.k_proj": [KEY_WIDTH, WIDTH],
        "self_attn.v_proj": [KEY_WIDTH, WIDTH],
        "self_attn.o_proj": [WIDTH, WIDTH],
        "post_attention_layernorm": [WIDTH],
        "mlp.gate_proj": [MLP_WIDTH, WIDTH],
        "mlp.up_proj": [MLP_WIDTH, WIDTH],
        "mlp.down_proj": [WIDTH, MLP_WIDTH],
    }
    shapes = {f"model.layers.0.{name}.weight": shape for name, shape in layer.items()}
    shapes |= {EMBEDDING: [VOCABULARY, WIDTH], "model.norm.weight": [WIDTH]}
    return {name: random_tensor(name, *shape) for name, shape in shapes.items()}


class Case(unittest.TestCase):
    def refused(self, code: int, cause: str, *flags: object) -> None:
        result = attempt([PROGRAM, *flags])
        self.assertEqual((result.code, result.text), (code, ""), flags)
        self.assertIn(cause, result.notes)


class BuiltInModel(Case):
    def test_it_stops_at_the_end_token_or_at_a_limit(self) -> None:
        for flags, text, cause in [
            ([], "wxyz\n", "the end token"),
            (["--tokens", 1], "wx\n", "--tokens"),
            (["--context", 3], "wxy\n", "the end of the context"),
            (["--weights", "int8", "--tokens", 2**31 - 1], "wxyz\n", "the end token"),
            (["--weights", "int4"], "wxyz\n", "the end token"),
        ]:
            result = run([PROGRAM, "--prompt", "w", *flags])
            self.assertEqual(result.text, text)
            self.assertIn(cause, result.notes)

    def test_a_seed_fixes_the_draws_and_the_cuts_limit_them(self) -> None:
        def text(*flags: object) -> str:
            return run([PROGRAM, "--prompt", "a", "--tokens", 3, "--temperature", 100, *flags]).text

        first = text("--seed", 1)
        self.assertEqual(first, text("--seed", 1))
        self.assertNotEqual(first, text("--seed", 2))
        self.assertEqual(text("--top-k", 1), "abcd\n")
        self.assertEqual(text("--top-p", 0.001), "abcd\n")

    def test_a_prompt_stays_text(self) -> None:
        for prompt in ("--chat", "-x %s%n", "[a,b]", "🙂"):
            text = run([PROGRAM, "--prompt", prompt + "w", "--tokens", 1]).text
            self.assertEqual(text, prompt + "wx\n")

    def test_logits_have_their_own_lines_among_the_text(self) -> None:
        flags = ["--prompt", "w", "--tokens", "1", "--logits", "1"]
        both = subprocess.check_output([PROGRAM, *flags], stderr=subprocess.STDOUT, text=True)
        self.assertRegex(both, r"\nw\ndrew 120 from 120=[\d.]+\nx\n")

    def test_bad_flags_are_named(self) -> None:
        for flag, value in [
            ("--prompt", ""),
            ("--model", ""),
            ("--tokens", 0),
            ("--temperature", -1),
            ("--temperature", "nan"),
            ("--top-k", -1),
            ("--top-p", 0),
            ("--top-p", 1.5),
            ("--seed", "x"),
            ("--weights", "int2"),
            ("--shape", "7b"),
            ("--system", "without a chat"),
        ]:
            self.refused(2, flag, flag, value)
        self.refused(2, "only one of", "--shape", "135m", "--model", ".")

    def test_what_does_not_fit_is_named(self) -> None:
        self.refused(1, "the prompt has 256 tokens", "--prompt", "a" * 256)
        self.refused(1, "this model's limit is 256", "--context", 257)
        self.refused(1, "the system message has", "--chat", "--system", "a" * 256)
        self.refused(1, "the conversation has", "--chat", "--prompt", "a" * 256)
        with mock.patch.dict(os.environ, STEPS_GPU_MEMORY="400M"):
            self.refused(1, "the weights take 3423 MB", "--shape", "1.7b")
            self.refused(1, "a smaller --context", "--shape", "135m", "--chat")


class ModelInAFolder(Case):
    def folder(self, tensors: dict[str, Tensor], shards: int = 1) -> Path:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        config = {
            "model_type": "llama",
            "num_hidden_layers": 1,
            "hidden_size": WIDTH,
            "intermediate_size": MLP_WIDTH,
            "num_attention_heads": 2,
            "num_key_value_heads": 1,
            "vocab_size": VOCABULARY,
            "max_position_embeddings": 64,
            "tie_word_embeddings": "lm_head.weight" not in tensors,
            "eos_token_id": END_TOKEN,
        }
        (folder / "config.json").write_text(json.dumps(config))
        write_byte_tokenizer(folder)
        if shards == 1:
            write_tensors(folder / "model.safetensors", tensors)
        else:
            write_shards(folder, tensors, shards)
        return folder

    def written(self, folder: Path) -> tuple[str, list[Draw]]:
        result = run([PROGRAM, "--model", folder, "--prompt", "é", "--tokens", 4, "--logits", 3])
        self.assertEqual(len(result.draws()), 4)
        return result.text, result.draws()

    def test_shards_and_a_head_of_its_own_give_the_same_text(self) -> None:
        tensors = random_tensors()
        plain = self.written(self.folder(tensors))
        self.assertEqual(plain, self.written(self.folder(tensors, shards=3)))
        self.assertEqual(plain, self.written(self.folder(tensors | {"lm_head.weight": tensors[EMBEDDING]})))
        other_head = {"lm_head.weight": random_tensor("head", VOCABULARY, WIDTH)}
        self.assertNotEqual(plain, self.written(self.folder(tensors | other_head)))

    def test_a_later_turn_sees_what_a_prompt_of_the_whole_conversation_would(self) -> None:
        # Only letters can be drawn, so the first answer can be spelled in a prompt.
        head = random_tensor("head", VOCABULARY, WIDTH)
        first, last = (2 * WIDTH * ord(letter) for letter in "a{")
        letters = Tensor(head.shape, bytes(first) + head.data[first:last] + bytes(len(head.data) - last))
        folder = self.folder(random_tensors() | {"lm_head.weight": letters})
        flags = [PROGRAM, "--model", folder, "--tokens", 3]

        def compare(first_answer: str) -> None:
            talk = run([*flags, "--chat", "--logits", 3], b"A\n\nB\r\n")
            turn = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
            prompt = turn.format("A") + first_answer + "<|im_end|>\n" + turn.format("B")
            whole = run([*flags, "--prompt", prompt, "--logits", 3])
            self.assertEqual(talk.text, first_answer + "\n" + whole.text.removeprefix(prompt))
            self.assertEqual(talk.draws()[-len(whole.draws()) :], whole.draws())
            # Without --logits, a GPU runs on beyond the end of an answer.
            self.assertEqual(talk.text, run([*flags, "--chat"], b"A\nB\n").text)

        cut_off = run([*flags, "--chat", "--prompt", "A"]).text.strip()
        self.assertNotEqual(cut_off[0], cut_off[1])
        compare(cut_off)
        change_config(folder, eos_token_id=ord(cut_off[1]))
        compare(cut_off[0])

    def test_a_conversation_outlives_a_bad_line_but_not_its_context(self) -> None:
        flags = [PROGRAM, "--model", self.folder(random_tensors()), "--chat", "--tokens", 1, "--logits", 1]
        result = attempt([*flags, "--context", 30], b"\xff\nA\nB\n")
        self.assertEqual((result.code, len(result.draws())), (1, 1))
        self.assertIn("UTF-8", result.notes)
        self.assertIn("the conversation has 43 tokens", result.notes)

    def test_a_model_that_is_missing_or_cut_off_is_named(self) -> None:
        folder = self.folder(random_tensors())
        self.refused(1, "absent", "--model", folder / "absent")
        file = folder / "model.safetensors"
        file.write_bytes(file.read_bytes()[:-1])
        self.refused(1, "model.safetensors", "--model", folder)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
