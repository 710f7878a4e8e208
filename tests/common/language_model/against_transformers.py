"""Compares our logits on a GPU with those of transformers, on random weights in two real models' shapes.

usage: against_transformers.py PROGRAM [SHAPE...]
"""

import importlib
import sys
import tempfile
from pathlib import Path

from model_files import write_byte_tokenizer
from model_runs import run

try:
    torch = importlib.import_module("torch")
    transformers = importlib.import_module("transformers")
except ImportError as error:
    print(f"Python lacks {error.name}")
    sys.exit(77)

# Layers, width, query heads, key heads, the MLP's width, and RoPE's theta.
SHAPES = {"135m": (30, 576, 9, 3, 1536, 100000.0), "1.7b": (24, 2048, 32, 32, 8192, 130000.0)}
VOCABULARY = 49152
PROMPT = "Long enough for attention to split its keys. " * 7
TOKENS = 4
TOLERANCE = 0.25  # the logits are of about size 1; we round each vector to bf16, and transformers does not


def worst_error(program: str, shape: str, folder: Path, device: str) -> float:
    layers, width, query_heads, key_heads, mlp_width, theta = SHAPES[shape]
    config = transformers.LlamaConfig(
        num_hidden_layers=layers,
        hidden_size=width,
        num_attention_heads=query_heads,
        num_key_value_heads=key_heads,
        intermediate_size=mlp_width,
        rope_theta=theta,
        vocab_size=VOCABULARY,
        rms_norm_eps=1e-5,
        tie_word_embeddings=True,
        initializer_range=width**-0.5,
    )
    torch.manual_seed(1)
    with torch.device(device), torch.no_grad():
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
        for weight in model.parameters():
            if weight.dim() == 1:
                weight.uniform_(0.5, 1.5)
        model.save_pretrained(folder)
        write_byte_tokenizer(folder)
        flags = ["--model", folder, "--prompt", PROMPT, "--tokens", TOKENS, "--logits", VOCABULARY]
        draws = run([program, *flags]).draws()
        ours = torch.tensor([[draw.logits[token] for token in range(VOCABULARY)] for draw in draws])
        text = [*PROMPT.encode(), *(draw.token for draw in draws[:-1])]
        theirs = model.float()(torch.tensor([text])).logits[0, -TOKENS:]
        assert ours.shape == theirs.shape
        assert [draw.token for draw in draws] == ours.argmax(1).tolist()
        return float((ours - theirs).abs().max())


def main(program: str, *shapes: str) -> int:
    if not torch.cuda.is_available():
        print("PyTorch cannot use the GPU")
        return 77
    for shape in shapes or SHAPES:
        if shape == "1.7b" and torch.cuda.mem_get_info()[0] < 12e9:
            print("the 1.7b shape needs 12 GB of the GPU's memory")
            return 77
        with tempfile.TemporaryDirectory() as folder:
            error = worst_error(program, shape, Path(folder), "cuda")
        print(f"{shape}: the logits differ by at most {error:.3f}, and {TOLERANCE} is allowed", flush=True)
        if not error <= TOLERANCE:
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
