"""Reads and writes the files of a model's folder, with nothing but Python's own library."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

END_TOKEN = 257


class Tensor(NamedTuple):
    shape: list[int]
    data: bytes  # bf16


def read_tensors(file: Path) -> dict[str, Tensor]:
    content = file.read_bytes()
    start = 8 + struct.unpack_from("<Q", content)[0]
    tensors = {}
    for name, entry in json.loads(content[8:start]).items():
        if name != "__metadata__":
            begin, end = entry["data_offsets"]
            tensors[name] = Tensor(entry["shape"], content[start + begin : start + end])
    return tensors


def write_tensors(file: Path, tensors: dict[str, Tensor]) -> None:
    header = {}
    offset = 0
    for name, (shape, data) in tensors.items():
        header[name] = {"dtype": "BF16", "shape": shape, "data_offsets": [offset, offset + len(data)]}
        offset += len(data)
    text = json.dumps(header).encode()
    with file.open("wb") as out:
        out.write(struct.pack("<Q", len(text)) + text)
        out.writelines(tensor.data for tensor in tensors.values())


def write_shards(folder: Path, tensors: dict[str, Tensor], count: int) -> None:
    """Deals the tensors out in turn, so that no layer lies in one file."""
    weight_map: dict[str, str] = {}
    for shard in range(count):
        file = f"model-{shard + 1:05}-of-{count:05}.safetensors"
        names = list(tensors)[shard::count]
        write_tensors(folder / file, {name: tensors[name] for name in names})
        weight_map |= dict.fromkeys(names, file)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": weight_map}))


def change_config(folder: Path, **changes: object) -> None:
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def write_byte_tokenizer(folder: Path) -> None:
    """Tokens 0 to 255 are the bytes, and the next two are those of ChatML."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    vocabulary = {chr(byte): byte for byte in printable}
    vocabulary |= {chr(256 + place): byte for place, byte in enumerate(others)}
    tokenizer = {
        "model": {"type": "BPE", "vocab": vocabulary, "merges": []},
        "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True},
        "decoder": {"type": "ByteLevel"},
        "added_tokens": [
            {"id": END_TOKEN - 1, "content": "<|im_start|>", "special": True},
            {"id": END_TOKEN, "content": "<|im_end|>", "special": True},
        ],
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "chat_template.jinja").write_text(
        "{% for message in messages %}"
        "{{ '<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n' }}"
        "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
    )
