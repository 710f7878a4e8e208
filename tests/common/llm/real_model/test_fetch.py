"""./steps model, against a made-up hub on this machine."""

import hashlib
import json
import os
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

STEPS = Path(__file__).parents[4] / "steps"
COMMIT = "c" * 40
INDEX = json.dumps({"weight_map": {"a": "one.safetensors", "b": "two.safetensors"}})
SIZES = ["num_hidden_layers", "hidden_size", "intermediate_size", "vocab_size"]
LLAMA = json.dumps({"model_type": "llama", "num_attention_heads": 1} | dict.fromkeys(SIZES, 2))
MODELS = {
    "our/whole": {
        "config.json": LLAMA,
        "model.safetensors": "w",
        "pytorch_model.bin": "b",
        "onnx/x.onnx": "x",
    },
    "our/shards": {"model.safetensors.index.json": INDEX, "one.safetensors": "1", "two.safetensors": "2"},
    "our/half": {"model.safetensors.index.json": INDEX, "one.safetensors": "1"},
    "our/pickled": {"config.json": LLAMA, "pytorch_model.bin": "b"},
    "our/gpt": {"config.json": LLAMA.replace("llama", "gpt2"), "model.safetensors": "w"},
}
REFUSALS = {"our/typo": (404, "RepoNotFound"), "our/gated": (401, "GatedRepo"), "our/blocked": (403, "")}


class Hub(BaseHTTPRequestHandler):
    def answer(self) -> bytes:
        owner, model, *rest = self.path.split("?")[0].removeprefix("/api/models").split("/")[1:]
        name = f"{owner}/{model}"
        status, code = REFUSALS.get(name, (200, ""))
        files = MODELS.get(name, {})
        if rest[:1] == ["resolve"]:
            body = files["/".join(rest[2:])]
        elif rest[:1] == ["tree"]:
            body = json.dumps([{"type": "file", "path": f, "size": len(files[f]), "oid": "0"} for f in files])
        else:
            body = json.dumps({"id": name, "sha": COMMIT})
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha1(body.encode()).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body.encode()

    def do_HEAD(self) -> None:
        self.answer()

    def do_GET(self) -> None:
        self.wfile.write(self.answer())

    def log_message(self, *arguments: object) -> None:
        pass


class Fetch(unittest.TestCase):
    def setUp(self) -> None:
        self.home = tempfile.TemporaryDirectory()
        self.hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
        threading.Thread(target=self.hub.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.home.cleanup)
        self.addCleanup(self.stop_hub)

    def stop_hub(self) -> None:
        self.hub.shutdown()
        self.hub.server_close()

    def model(self, name: str) -> subprocess.CompletedProcess[str]:
        settings = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
        settings |= {"HF_HOME": self.home.name, "HF_ENDPOINT": f"http://127.0.0.1:{self.hub.server_port}"}
        settings |= {"no_proxy": "127.0.0.1", "HF_HUB_DISABLE_TELEMETRY": "1"}
        return subprocess.run([STEPS, "model", name], env=settings, capture_output=True, text=True)

    def files_of(self, name: str) -> set[str]:
        run = self.model(name)
        self.assertEqual(run.returncode, 0, run.stderr)
        return {file.name for file in Path(run.stdout.removesuffix("\n")).iterdir()}

    def expect_refusal(self, name: str, cause: str, status: int = 1) -> None:
        run = self.model(name)
        self.assertEqual((run.returncode, run.stdout), (status, ""), run.stderr)
        self.assertIn(cause, run.stderr.splitlines()[-1])
        self.assertNotIn("Traceback", run.stderr)

    def test_only_the_needed_files_come_and_then_serve_with_no_network(self) -> None:
        for _ in range(2):
            self.assertEqual(self.files_of("our/whole"), {"config.json", "model.safetensors"})
            self.assertEqual(self.files_of("our/shards"), set(MODELS["our/shards"]))
            self.stop_hub()
        self.expect_refusal("our/pickled", "the hub cannot be reached")

    def test_a_model_that_the_course_cannot_run_is_refused_before_its_weights_come(self) -> None:
        self.expect_refusal("our/gpt", 'config.json: model_type is "gpt2", but only models of Llama')
        self.assertEqual(list(Path(self.home.name).rglob("*.safetensors")), [])

    def test_each_failure_names_its_cause(self) -> None:
        self.expect_refusal("not a/name/at all", "OWNER/MODEL", status=2)
        self.expect_refusal("our/typo", "no model of that name")
        self.expect_refusal("our/gated", "HF_TOKEN")
        self.expect_refusal("our/blocked", "403")
        self.expect_refusal("our/pickled", "no model.safetensors")
        self.expect_refusal("our/half", "two.safetensors")
