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

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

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
    "<s>[INST] a\u2581b \u2581 <0x41><0x0A> [/INST]</s> <s> <unk>",
    *(run * 3001 for run in (" ", "a", "\n", "7", "=", " \n", "語")),
]
MARK = "\u2581"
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


def train_sentencepiece() -> Tokenizer:
    """As Llama 2's is, but for the marking of spaces. Its alphabet is small, so that bytes are needed."""
    trained = Tokenizer(models.BPE())
    trained.normalizer = normalizers.Replace(" ", MARK)
    first = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainer = trainers.BpeTrainer(
        vocab_size=1500, special_tokens=first, limit_alphabet=120, max_token_length=5, show_progress=False
    )
    trained.train_from_iterator(texts(), trainer)
    model = json.loads(trained.to_str())["model"]
    merges = [tuple(merge) for merge in model["merges"]]
    tokenizer = Tokenizer(
        models.BPE(model["vocab"], merges, unk_token="<unk>", fuse_unk=True, byte_fallback=True)
    )
    tokenizer.add_special_tokens([*first[:3], "<|im_start|>", "<|im_end|>"])
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.decoder = decoders.Sequence(
        [decoders.Replace(MARK, " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)]
    )
    return tokenizer


def sentencepiece_layouts() -> Iterable[tuple[str, Tokenizer]]:
    tokenizer = train_sentencepiece()
    tokenizer.normalizer = normalizers.Replace(" ", MARK)
    yield "Replace", tokenizer
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend(MARK), normalizers.Replace(" ", MARK)])
    yield "Prepend and Replace", tokenizer
    tokenizer.normalizer = None
    for scheme in ("first", "always", "never"):
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(MARK, prepend_scheme=scheme, split=False)
        yield f"Metaspace, {scheme}", tokenizer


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

    def test_sentencepiece(self) -> None:
        for layout, tokenizer in sentencepiece_layouts():
            with self.subTest(layout), tempfile.TemporaryDirectory() as folder:
                tokenizer.save(f"{folder}/tokenizer.json")
                for file in ("config.json", "tokenizer_config.json"):
                    shutil.copy(MODEL / file, folder)
                self.expect_their_tokens(Path(folder))
                self.expect_their_continuations(Path(folder))
                self.expect_their_chats(Path(folder))

    def expect_their_continuations(self, folder: Path) -> None:
        """Each text follows the start token, so the library too leaves its first space."""
        tokenizer = theirs(folder)
        lists = [tokenizer.encode(text).ids for text in texts()]
        for tokens, ours in zip(lists, ask(folder, [("decode", each[1:]) for each in lists]), strict=True):
            self.assertEqual("<s>" + bytes(ours).decode(), tokenizer.decode(tokens, False))

    def expect_their_chats(self, folder: Path) -> None:
        ours = ask(folder, [("opening", b"Be brief."), ("question", b" Why not?")])
        text = "<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\n Why not?<|im_end|>\n"
        whole = theirs(folder).encode(text + "<|im_start|>assistant\n", add_special_tokens=False)
        self.assertEqual(ours[0] + ours[1], whole.ids)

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
