"""`./steps bench --from FILE --plots DIR`, through the runner."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

STORED = """{"device": "X", "results": [{"lesson": "05", "case": "4096, naive", "ms": 2,
    "peer": "copy", "peer_ms": 1.5, "bytes": 8, "flops": 4}]}"""
ESTIMATED = """{"estimated_for": "X", "copy_gb_per_s": 3000, "fp32_tflop_per_s": 60, "estimates": [
    {"lesson": "05", "case": "4096, naive", "estimated_ms": 2, "limit": "memory",
     "peer": "copy", "peer_estimated_ms": 1.5, "bytes": 8, "flops": 4}]}"""


class Command(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file, self.plots = Path(folder.name, "run.json"), Path(folder.name, "new/plots")

    def bench(self, plots: Path) -> subprocess.CompletedProcess[str]:
        command = [os.environ["RUNNER"], "bench", "--from", self.file, "--plots", plots]
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"MPLBACKEND": "odd"})

    def test_it_draws_into_a_new_folder_and_refuses_paths_of_the_wrong_kind(self) -> None:
        self.assertEqual(self.bench(self.plots).returncode, 2)

        self.file.write_text("{}")
        self.assertEqual(self.bench(self.plots).returncode, 1)
        self.assertFalse(self.plots.exists())

        self.file.write_text(STORED)
        self.assertEqual(self.bench(self.plots).returncode, 0)
        self.assertEqual({file.name for file in self.plots.iterdir()}, {"ladder-05.svg", "roofline.svg"})

        self.assertEqual(self.bench(self.file / "plots").returncode, 2)

    def test_the_plots_of_an_estimate_say_so_and_have_names_of_their_own(self) -> None:
        self.file.write_text(ESTIMATED)
        self.assertIn("not a measurement", self.bench(self.plots).stdout)
        plots = {file.name: file.read_text(encoding="utf-8") for file in self.plots.iterdir()}
        self.assertEqual(set(plots), {"estimated-ladder-05.svg", "estimated-roofline.svg"})
        self.assertIn("an estimate, not a measurement", plots["estimated-ladder-05.svg"])
        self.assertIn("No dot was measured", plots["estimated-roofline.svg"])
        self.assertNotIn("cuBLAS", plots["estimated-roofline.svg"])

    def test_if_a_plot_cannot_be_written_the_table_is_shown_and_the_results_are_named(self) -> None:
        self.file.write_text(STORED)
        (self.plots / "roofline.svg").mkdir(parents=True)
        run = self.bench(self.plots)
        self.assertEqual(run.returncode, 1)
        self.assertIn("4096, naive", run.stdout)
        self.assertIn(f"The results are in {self.file}", run.stderr)
