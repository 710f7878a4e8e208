"""The pictures of `./steps bench --plots`. All figures are made up, but for those of docs/plots."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import draw
import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

STORED = Path(__file__).parents[3] / "docs/plots/h100.json"


def product(case: str, ms: float, **more: object) -> draw.Result:
    amounts = {"ms": ms, "peer_ms": 2, "bytes": 1e8, "flops": 1e11}
    return {"lesson": "25", "case": case, "peer": "cublas", "precision": "fp32"} | amounts | more


def copy(case: str, peer_ms: float, size: float) -> draw.Result:
    return {"lesson": "05", "case": case, "peer": "copy", "ms": 1, "peer_ms": peer_ms, "bytes": size}


def drawn(results: list[draw.Result], device: str = "X", settings: str = "") -> dict[str, str]:
    """The files that the script writes, by name, for a user with these settings in matplotlibrc."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "run.json").write_text(json.dumps({"device": device, "results": results}))
        (folder / "matplotlibrc").write_text(settings)
        environment = os.environ | {"MATPLOTLIBRC": name}
        subprocess.run(
            [sys.executable, draw.__file__, folder / "run.json", folder], check=True, env=environment
        )
        return {file.name: file.read_text(encoding="utf-8") for file in folder.glob("*.svg")}


def texts_in(svg: str, tag: str = "text") -> list[str]:
    return [element.text or "" for element in ElementTree.fromstring(svg).findall(".//{*}" + tag)]


class Plots(unittest.TestCase):
    def setUp(self) -> None:
        matplotlib.style.use(["default", draw.STYLE])

    def assert_readable(self, figure: Figure) -> None:
        """No label leaves the card, or covers another."""
        FigureCanvasAgg(figure).draw()
        boxes = [
            (text.get_text(), text.get_window_extent()) for text in [*figure.texts, *figure.axes[0].texts]
        ]
        for words, box in boxes:
            self.assertTrue(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), words)
        for (words, box), (other_words, other) in itertools.combinations(boxes, 2):
            self.assertFalse(box.overlaps(other), f"{words} covers {other_words}")

    def test_bars_are_shares_of_the_peers_speed_and_only_a_lesson_with_steps_has_a_ladder(self) -> None:
        rungs = [product("4096, naive", 8), product("4096", 4), product("4096, tuned", 1)]
        axes = draw.ladder("25", rungs, "X").axes[0]
        self.assertEqual([bar.get_width() for bar in axes.patches], [0.25, 0.5, 2])
        self.assertEqual(list(axes.lines[0].get_xdata()), [1, 1])
        plots = drawn([copy("big", 1, 8), *rungs])
        self.assertEqual(set(plots), {"ladder-25.svg", "roofline.svg"})
        self.assertLessEqual(
            {"naive", "8.00 ms", "25%", "200%", "cublas"}, set(texts_in(plots["ladder-25.svg"]))
        )

    def test_a_ladder_leaves_out_a_size_or_a_peer_with_no_steps(self) -> None:
        rungs = [product("4096", 4), product("4096, tuned", 1)]
        others = [product("64", 8), product("4096", 4, peer="torch")]
        axes = draw.ladder("25", rungs + others, "X").axes[0]
        self.assertEqual([bar.get_width() for bar in axes.patches], [0.5, 2])

    def test_panels_share_a_scale_unless_one_bar_would_squeeze_the_rest_flat(self) -> None:
        for ms, peers, bars in (0.25, [1, 1], [0.5, 2, 8]), (0.0625, [16, 1], [8, 32, 32]):
            rungs = [product("grid", 4), product("grid, tuned", 1), product("hubs, tuned", ms)]
            axes = draw.ladder("43", rungs, "X").axes[0]
            self.assertEqual([list(line.get_xdata()) for line in axes.lines], [[x, x] for x in peers])
            self.assertEqual([bar.get_width() for bar in axes.patches], bars)
            self.assertLessEqual({"50%", "200%"}, {text.get_text() for text in axes.texts})

    def test_names_are_shown_as_typed_and_cut_between_letters(self) -> None:
        name = r"<b> $x^$ & \$ 李"
        plots = drawn([product(f"4096, {name}", 4)], device="A&B\x01")
        self.assertIn(name, texts_in(plots["ladder-25.svg"]))
        self.assertIn(f"25: 4096, {name}", texts_in(plots["roofline.svg"]))
        self.assertIn(f"25: 4096, {name}: 25.0 TFLOP/s", texts_in(plots["roofline.svg"], "title"))
        for svg in plots.values():
            self.assertTrue("A&amp;B " in svg and "&lt;b&gt;" in svg)
            self.assertFalse("<b>" in svg or "A&B" in svg)
        self.assertEqual(draw.shortened("ääää", 4), "ääää")
        self.assertEqual(draw.shortened("ääää", 3), "ää…")

    def test_the_same_results_give_the_same_files_whatever_the_users_settings(self) -> None:
        results = [product("4096, naive", 8), product("4096", 4)]
        self.assertEqual(
            drawn(results), drawn(results, settings="text.usetex: True\nsavefig.facecolor: black")
        )

    def test_the_roofs_are_the_largest_copy_and_cublas_at_its_fastest_in_each_precision(self) -> None:
        products = [product("a", 4), product("b", 4, peer_ms=5), product("d", 4, precision="")]
        products.append(product("c", 4, precision="fp16", peer_ms=0.2))
        copies = [copy("large", 0.5, 1e9), copy("cached", 1e-4, 1e6)]
        self.assertEqual(draw.roofs_of(products + copies), (2, {"fp32": 50, "fp16": 500}))
        lines = draw.roofline(products + copies, "X").axes[0].lines
        self.assertEqual(sum(line.get_marker() == "o" for line in lines), 4)
        self.assertEqual(drawn(copies), {})

    def test_a_case_is_placed_once_and_a_ladder_is_labelled_at_one_size(self) -> None:
        results = [product("64", 1), product("4096, naive", 9), product("4096", 4)]
        dots = draw.dots_of([*results, product("4096", 4, peer="torch")])
        self.assertEqual([dot["labelled"] for dot in dots], [False, True, True])

    def test_labels_move_apart_no_further_than_they_must_and_stay_inside(self) -> None:
        self.assertEqual(draw.spread_apart([10, 50, 50, 50, 90], 10, 0, 100), [10, 40, 50, 60, 90])
        self.assertEqual(draw.spread_apart([0, 0, 12, 100, 100], 10, 0, 100), [0, 10, 20, 90, 100])
        crowded = draw.roofline([product(f"4096, step {step}", 4) for step in range(60)], "X")
        self.assertEqual(sum(text.get_text().startswith("25: ") for text in crowded.axes[0].texts), 60)
        self.assert_readable(crowded)
        self.assert_readable(draw.roofline([product(p, 4, precision=p) for p in ("fp16", "bf16")], "X"))

    def test_the_least_and_greatest_amounts_that_a_file_may_hold_are_drawn(self) -> None:
        amounts = ("ms", "peer_ms", "bytes", "flops")
        results = [
            product(f"{i}, step", 1) | dict(zip(amounts, ends, strict=True)) | {"peer": peer}
            for i, (peer, *ends) in enumerate(itertools.product(("copy", "cublas"), *[(1e-9, 1e24)] * 4))
        ]
        self.assertEqual(set(drawn(results)), {"ladder-25.svg", "roofline.svg"})

    def test_the_plots_of_the_stored_run_are_readable(self) -> None:
        run = json.loads(STORED.read_bytes())
        self.assert_readable(draw.roofline(run["results"], run["device"]))
        for lesson in {result["lesson"] for result in run["results"] if draw.step_of(result)}:
            own = [result for result in run["results"] if result["lesson"] == lesson]
            self.assert_readable(draw.ladder(lesson, own, run["device"]))
