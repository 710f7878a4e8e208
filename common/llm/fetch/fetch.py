"""Usage: fetch.py NAME [CHECK]

Fetches a model into the Hugging Face cache, and prints its folder. `./steps model` starts this.
CHECK is the program of check_config.cpp. A model whose config.json it refuses gets no weights.
"""

import glob
import json
import subprocess
import sys
from pathlib import Path

import httpx
from huggingface_hub import errors, snapshot_download

SINGLE = "model.safetensors"
INDEX = "model.safetensors.index.json"
# What common/llm reads. A repository often holds the same weights in several other formats too.
SETTINGS = [
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
]
WRONG_USAGE = 2


class NoWeightsError(Exception):
    """The model exists, but not in safetensors files that can be found."""


class UnsupportedError(Exception):
    """The course cannot run a model with this config.json."""


def require_supported(folder: Path, check: str) -> None:
    run = subprocess.run([check, folder], stdout=subprocess.PIPE, errors="replace", check=False)
    if run.returncode != 0:
        cause = run.stdout.strip().removeprefix(f"{folder}/")
        raise UnsupportedError(f"the course cannot run it (see docs/models.md). {cause}")


def shards_of(index: Path) -> set[str]:
    try:
        return {str(shard) for shard in json.loads(index.read_bytes())["weight_map"].values()}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NoWeightsError(f"its {INDEX} is damaged") from error


def fetch(name: str, check: str | None) -> Path:
    folder = Path(snapshot_download(name, allow_patterns=SETTINGS))
    if check and (folder / "config.json").exists():
        require_supported(folder, check)
    snapshot_download(name, revision=folder.name, allow_patterns=[SINGLE, INDEX])
    if (folder / SINGLE).exists():
        return folder
    if not (folder / INDEX).exists():
        raise NoWeightsError(f"it has no {SINGLE}, whole or in shards. GGUF and .bin files are not supported")
    shards = shards_of(folder / INDEX)
    snapshot_download(name, revision=folder.name, allow_patterns=[glob.escape(shard) for shard in shards])
    for shard in sorted(shards):
        if not (folder / shard).exists():
            raise NoWeightsError(f"its index names the shard {shard}, which it does not have")
    return folder


def cause_of(error: Exception) -> str:
    if isinstance(error, errors.GatedRepoError):
        return "it is open only to those who accept its terms on its page. Do so, and set HF_TOKEN"
    if isinstance(error, errors.RepositoryNotFoundError):
        return "the hub has no model of that name, or it is private"
    # Where the hub is out of reach, the library first looks in its cache, and then blames that.
    first = error.__cause__ if isinstance(error, errors.LocalEntryNotFoundError) else error
    if isinstance(first, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set, and the model is not in the cache"
    if isinstance(first, errors.HfHubHTTPError):
        return f"the hub answered {first.response.status_code} ({first.response.reason_phrase})"
    if isinstance(first, httpx.TransportError):
        return f"the hub cannot be reached ({first}). Check the network, and give the command again"
    return str(error)


def main(name: str, check: str | None = None) -> int:
    try:
        print(fetch(name, check))
    except errors.HFValidationError:
        print(f"steps: '{name}' is not a model's name, which has the form OWNER/MODEL", file=sys.stderr)
        return WRONG_USAGE
    except (NoWeightsError, UnsupportedError, OSError, httpx.HTTPError, errors.XetDownloadError) as error:
        print(f"steps: cannot fetch {name}: {cause_of(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
