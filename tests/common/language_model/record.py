"""Records what transformers makes of the real model, for real_model.py. It needs PyTorch and transformers.

python3 tests/common/language_model/record.py "$(./steps model)" > tests/common/language_model/recorded.jsonl
"""

import importlib
import json
import sys

torch = importlib.import_module("torch")
transformers = importlib.import_module("transformers")

PROMPTS = [
    "The quick brown fox jumps over",
    "import numpy as np\nimport pandas as",
    "Café 東京 1, 2, 3,",
]
SYSTEM = "Be brief."
QUESTIONS = ["What is the capital of Italy?", "And of Spain?"]
TOKENS = 10
LEAST_LEAD = 0.4  # of the best logit over the second; with less, rounding might choose another token

tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[1])
model = transformers.AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.float32)


def continued(text: str) -> tuple[str, list[dict[str, object]]]:
    """The greedy text up to the first near tie. At each draw: the 5 largest logits, and 5 from all over."""
    tokens = tokenizer(text).input_ids
    given = len(tokens)
    draws: list[dict[str, object]] = []
    while len(draws) < TOKENS and (not draws or tokens[-1] != tokenizer.eos_token_id):
        with torch.no_grad():
            logits = model(torch.tensor([tokens])).logits[0, -1]
        best = logits.topk(5).indices.tolist()
        if logits[best[0]] - logits[best[1]] < LEAST_LEAD:
            break
        shown = [*best, *range(len(tokens), len(logits), 10000)]
        draws.append({"token": best[0], "logits": {token: round(float(logits[token]), 3) for token in shown}})
        tokens.append(best[0])
    return tokenizer.decode(tokens[given:], skip_special_tokens=True), draws


def show(flags: list[str], typed: str, text: str, draws: list[dict[str, object]]) -> None:
    case = {"flags": flags, "typed": typed, "text": text, "draws": draws}
    print(json.dumps(case | {"transformers": transformers.__version__}, ensure_ascii=False))


def record_chat() -> None:
    messages = [{"role": "system", "content": SYSTEM}]
    text = ""
    all_draws = []
    for question in QUESTIONS:
        messages.append({"role": "user", "content": question})
        answer, draws = continued(
            tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
        )
        assert draws and draws[-1]["token"] == tokenizer.eos_token_id, f"no clear end to {answer!r}"
        messages.append({"role": "assistant", "content": answer})
        text += answer + "\n"
        all_draws += draws
    show(["--chat", "--system", SYSTEM, "--tokens", str(TOKENS)], "\n".join(QUESTIONS), text, all_draws)


def record_prompt(prompt: str) -> None:
    answer, draws = continued(prompt)
    assert draws, f"no clear start after {prompt!r}"
    show(["--prompt", prompt, "--tokens", str(len(draws))], "", prompt + answer + "\n", draws)


for each in PROMPTS:
    record_prompt(each)
record_chat()
