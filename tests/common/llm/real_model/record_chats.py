"""Usage: python3 record_chats.py "$(./steps model)"

Writes chats.json, with what transformers makes of some conversations. It needs transformers and jinja2.
"""

import json
import sys
from pathlib import Path

from transformers import AutoTokenizer

# A system message, or none; then the user and the model in turn.
CHATS = [
    ("", ["What is a warp?"]),
    ("Answer in French.", ["Hello"]),
    ("", ["\n\n  Café 東京 🙂 12345  ", "Yes.", "", "Go on.\n", "and {{ this }}?\n"]),
]


def record(folder: str) -> list[dict[str, object]]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    records = []
    for system, turns in CHATS:
        messages = [{"role": "system", "content": system}] if system else []
        messages += [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(turns)]
        text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
        records.append({"system": system, "turns": turns, "text": text})
    return records


if __name__ == "__main__":
    Path(__file__).with_name("chats.json").write_text(json.dumps(record(sys.argv[1]), indent=2) + "\n")
