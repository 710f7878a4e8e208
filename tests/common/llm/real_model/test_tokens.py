"""Our tokens and text equal those of the tokenizers library, and our chats those of transformers."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Regex, Tokenizer, pre_tokenizers, processors

MODEL = Path(os.environ["REAL_MODEL"])
SAMPLES = [
    "",
    "The quick brown fox doesn't jump; I'LL SAY IT'S 'sleeping'.",
    "Café naïve Ångström Straße İstanbul, cafe\u0301, tiếng Việt",
    "東京は日本の首都です。한국어 中文，标点！",  # noqa: RUF001
    "Привет, мир. Ελληνικά مرحبا שלום हिन्दी ภาษาไทย",
    "🙂 👩\u200d👩\u200d👧 👍🏽 🇳🇴 ❤\ufe0f \U0010ffff",
    "3.14159 1,000,000 2026-12-31 x86_64 ٣٤٥ ²³ ½ Ⅻ 12345678901234567890",
    "__global__ void add(float* y) {\n\ty[threadIdx.x] += 1.0f;  // <<<1, 256>>>\r\n}\n\n\n",
    "a  b   c    \n   d \t\t e\u00a0\u00a0f\u3000g\u2028h\x85i \u180e\u180e j\u200bk   ",
    "\x00\x04\x06\x13\x1d\x7f a\x04b \ufeff\ufffd",
    "<|im_start|>user\nhi<|im_end|> <|im_end <|endoftext|><repo_name><reponame>",
    *(run * 3001 for run in (" ", "a", "\n", "7", "=", " \n", "語")),
]
LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def texts() -> list[str]:
    """The samples, and seeded mixtures of their pieces."""
    chance = random.Random(1)

    def piece() -> str:
        sample = chance.choice(SAMPLES[1:])
        start = chance.randrange(len(sample))
        return sample[start : start + chance.randint(1, 14)]

    return SAMPLES + ["".join(piece() for _ in range(chance.randint(1, 12))) for _ in range(3000)]


def ask(folder: Path, requests: Iterable[tuple[str, Iterable[int]]]) -> list[list[int]]:
    lines = "".join(f"{verb} {' '.join(map(str, numbers))}\n" for verb, numbers in requests)
    output = subprocess.check_output([os.environ["LLM_TOKENS"], folder], input=lines, text=True)
    return [[int(word) for word in line.split()] for line in output.splitlines()]


def theirs(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / "tokenizer.json"))


class Tokens(unittest.TestCase):
    def expect_their_tokens(self, folder: Path, plain: bool = False) -> None:
        tokenizer = theirs(folder)
        tokenizer.encode_special_tokens = plain
        ours = ask(folder, [("plain" if plain else "encode", text.encode()) for text in texts()])
        for text, tokens in zip(texts(), ours, strict=True):
            self.assertEqual(tokens, tokenizer.encode(text, add_special_tokens=not plain).ids, ascii(text))

    def test_prompts(self) -> None:
        self.expect_their_tokens(MODEL)

    def test_text_that_stays_text(self) -> None:
        self.expect_their_tokens(MODEL, plain=True)

    def test_the_same_vocabulary_with_the_settings_of_llama3(self) -> None:
        tokenizer = theirs(MODEL)
        tokenizer.model.ignore_merges = True
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(LLAMA3_WORDS), "isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
        start = processors.TemplateProcessing("<|endoftext|> $A", special_tokens=[("<|endoftext|>", 0)])
        tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), start])
        with tempfile.TemporaryDirectory() as folder:
            tokenizer.save(f"{folder}/tokenizer.json")
            shutil.copy(MODEL / "config.json", folder)
            self.expect_their_tokens(Path(folder))

    def test_decoding_every_token_and_broken_characters(self) -> None:
        tokenizer = theirs(MODEL)
        chance = random.Random(2)
        lists = [list(range(tokenizer.get_vocab_size()))]
        lists += [chance.choices(range(90, 260), k=8) for _ in range(2000)]  # mostly single bytes
        for tokens, ours in zip(lists, ask(MODEL, [("decode", each) for each in lists]), strict=True):
            self.assertTrue(bytes(ours).decode() == tokenizer.decode(tokens, False), tokens[:8])

    def test_chats(self) -> None:
        tokenizer = theirs(MODEL)
        for chat in json.loads(Path(__file__).with_name("chats.json").read_text()):
            requests = [("opening", chat["system"].encode())]
            for i, text in enumerate(turn.encode() for turn in chat["turns"]):
                requests += [("plain", text), ("closing", b"")] if i % 2 else [("question", text)]
            ours = [token for part in ask(MODEL, requests) for token in part]
            self.assertEqual(tokenizer.decode(ours, False), chat["text"])
            self.assertEqual(ours, tokenizer.encode(chat["text"]).ids)
