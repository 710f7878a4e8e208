"""Usage: draw.py RESULTS.json FOLDER

Draws the ladders and the roofline of `./steps bench --plots`, from a file that the runner has found valid.
"""

import json
import math
import sys
import warnings
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Result = dict[str, Any]  # one pair of a case and a peer, with the keys of the file
Plot = tuple[Figure, Axes]
Roofs = tuple[float, dict[str, float]]  # the slope in TB/s, or 0; and the TFLOP/s of each precision

INK, FAINT, GRID, LEADER = "#1f2937", "#6b7280", "#e5e7eb", "#9ca3af"
PEER, OWN, STEP = "#dc2626", "#16a34a", "#2563eb"
LESSON_COLOURS = ["#78350f", "#db2777", "#15803d", "#b45309", "#2563eb", "#9333ea", "#0e7490"]
WIDTH = 540  # all lengths are in points
MOST_ON_ONE_SCALE = 10  # a bar of more times its peer's speed would squeeze the other panels flat
STYLE = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],  # comes with matplotlib, so every machine lays the text out alike
    "text.color": INK,
    "text.parse_math": False,  # a $ in a name starts no formula
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "steps",  # else the ids differ from run to run
    "axes.edgecolor": FAINT,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": GRID,
}


def shortened(text: str, letters: int) -> str:
    """Control characters, most of which XML cannot hold, become spaces."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= letters else text[: letters - 1] + "…"


def rounded(value: float, digits: int = 3) -> str:
    """The digits that matter, and no exponent: 0.0123, 1.23, 1234."""
    return f"{value:.{max(0, digits - 1 - math.floor(math.log10(value)))}f}"


def size_of(result: Result) -> str:
    return str(result["case"]).partition(", ")[0]


def step_of(result: Result) -> str:
    return str(result["case"]).partition(", ")[2]


def share_of(result: Result) -> float:
    return float(result["peer_ms"] / result["ms"])


def card(title: str, caption: str, left: float, width: float, height: float, below: float) -> Plot:
    """Axes of that place and size under a heading. The card is white, so that it suits a dark page too."""
    whole = 52 + height + below
    figure = Figure(figsize=(WIDTH / 72, whole / 72), facecolor="white", label=title)
    figure.text(15 / WIDTH, 1 - 23 / whole, title, size=11, weight="bold")
    figure.text(15 / WIDTH, 1 - 38 / whole, caption, color=FAINT)
    return figure, figure.add_axes((left / WIDTH, below / whole, width / WIDTH, height / whole))


def ladder(lesson: str, results: list[Result], device: str, estimated: bool = False) -> Figure:
    """A panel for each size and peer that has steps, and in it a bar for each case."""
    panels: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        panels.setdefault((size_of(result), result["peer"]), []).append(result)
    panels = {key: panel for key, panel in panels.items() if any(map(step_of, panel))}
    longest = {key: max(1, *map(share_of, panel)) for key, panel in panels.items()}
    widest = max(longest.values())
    rows = sum(len(panel) + 1.6 for panel in panels.values())
    caption = f"Speed as a share of the peer's, and time. {shortened(device, 50)}"
    title = f"Lesson {lesson}, step by step"
    if estimated:
        title += ": an estimate, not a measurement"
        caption = f"Speed as a share of the card's roof, and time. {shortened(device, 50)}"
    figure, axes = card(title, caption, 180, 230, 15 * rows, 4)
    axes.set(xlim=(0, widest), ylim=(rows - 0.5, -0.5))
    axes.set_axis_off()

    def write(x: float, row: float, words: str, **style: Any) -> None:
        axes.annotate(words, (x, row), xycoords=("figure points", "data"), va="center", **style)

    row = 0.0
    for (size, peer), panel in panels.items():
        unit = widest / longest[size, peer] if widest > MOST_ON_ONE_SCALE else 1
        write(15, row, shortened(size, 32), weight="bold")
        axes.text(unit, row, shortened(peer, 32), color=PEER, ha="center", va="center")
        axes.plot([unit, unit], [row + 0.5, row + len(panel) + 0.6], color=PEER, lw=1.2, clip_on=False)
        for result in panel:
            row += 1
            share, colour = share_of(result), STEP if step_of(result) else OWN
            look: dict[str, Any] = (
                {"color": (colour, 0.1), "ls": "--"} if estimated else {"color": (colour, 0.25)}
            )
            axes.barh(row, share * unit, 0.7, edgecolor=colour, lw=0.75, clip_on=False, **look)
            write(174, row, shortened(step_of(result), 32) or "the lesson's kernel", ha="right")
            write(454, row, f"{share:.{1 if share < 0.1 else 0}%}", ha="right")
            time = f"≈ {rounded(result['ms'], 2)}" if estimated else rounded(result["ms"])
            write(WIDTH - 15, row, f"{time} ms", ha="right")
        row += 1.6
    return figure


def roofs_of(results: list[Result]) -> Roofs:
    """The TB/s of the largest copy, or 0; and for each precision, the TFLOP/s of cuBLAS at its fastest."""
    copies = [r for r in results if r["peer"] == "copy" and "bytes" in r]
    largest = max(copies, key=lambda r: r["bytes"], default=None)  # a small one shows only the cache
    roofs: dict[str, float] = {}
    for r in results:
        if r["peer"] == "cublas" and "flops" in r and r.get("precision"):
            roofs[r["precision"]] = max(roofs.get(r["precision"], 0), r["flops"] / r["peer_ms"] / 1e9)
    return (largest["bytes"] / largest["peer_ms"] / 1e9 if largest else 0), roofs


def dots_of(results: list[Result]) -> list[Result]:
    """Each case that has bytes and flops, once. A ladder is labelled at the size with the most rungs."""
    cases: dict[tuple[str, str], Result] = {}
    for result in results:
        if "bytes" in result and "flops" in result:
            cases.setdefault((result["lesson"], result["case"]), result)
    dots = []
    for r in cases.values():
        sizes = Counter(size_of(other) for other in cases.values() if other["lesson"] == r["lesson"])
        size, rungs = sizes.most_common(1)[0]
        x, y = r["flops"] / r["bytes"], r["flops"] / r["ms"] / 1e9
        tip = f"{r['lesson']}: {shortened(r['case'], 200)}: {rounded(y)} TFLOP/s"
        dots.append(r | {"x": x, "y": y, "tip": tip, "labelled": rungs == 1 or size == size_of(r)})
    return dots


def spread_apart(wanted: list[float], gap: float, least: float, most: float) -> list[float]:
    """Heights as near to the sorted `wanted` as can be, at least `gap` apart, from `least` to `most`."""
    runs: list[list[float]] = []  # labels that touch, each with its wish for the lowest label's height
    for i, height in enumerate(wanted):
        runs.append([height - i * gap])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = [max(least, min(fmean(run), most - (len(wanted) - 1) * gap)) for run in runs for _ in run]
    return [start + i * gap for i, start in enumerate(starts)]


def around(values: list[float]) -> tuple[float, float]:
    """Limits with room at both ends, and wide enough for a tick or two."""
    room = max(2, 10 / math.sqrt(max(values) / min(values)))
    return min(values) / room, max(values) * room


def roofline(results: list[Result], device: str, of_estimate: Roofs | None = None) -> Figure:
    """A ladder's steps share one intensity, so the labels stand beside the plot, with lines to their dots."""
    (slope, roofs), dots = of_estimate or roofs_of(results), dots_of(results)
    labelled = sorted((dot for dot in dots if dot["labelled"]), key=lambda dot: dot["y"])
    caption = "No copy was timed, so there is no slope."
    if slope:
        caption = f"The slope is a copy's {rounded(1000 * slope)} GB/s."
    caption += "" if roofs else " There is no roof from cuBLAS."
    caption += "" if len(labelled) == len(dots) else " Grey dots are other sizes."
    height = max(340, 14 * len(labelled), 30 * len(roofs))
    title = f"The {'estimated ' if of_estimate else ''}roofline: {shortened(device, 50)}"
    caption = f"No dot was measured. {caption}" if of_estimate else caption
    figure, axes = card(title, caption, 58, 272, height, 42)

    xs, ys = [dot["x"] for dot in dots], [dot["y"] for dot in dots] + list(roofs.values())
    ridges = [roof / slope for roof in roofs.values() if slope]  # where a roof meets the slope
    (left, right), (low, high) = around(xs + ridges), around([*ys, slope * min(xs)] if slope else ys)
    axes.set(xscale="log", xlim=(left, right), xlabel="arithmetic intensity, in flops a byte")
    axes.set(yscale="log", ylim=(low, high), ylabel="TFLOP/s", axisbelow=True)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.grid()

    def heights(speeds: list[float], gap: float) -> list[float]:
        wanted = [math.log(speed / low, high / low) for speed in speeds]
        return spread_apart(wanted, gap / height, 0, 1 - gap / height)

    if slope:
        end = max(ridges, default=right)
        axes.plot([left, end], [slope * left, slope * end], color=PEER, lw=1.2)
    precisions = sorted(roofs, key=lambda precision: roofs[precision])
    for precision, y in zip(precisions, heights(sorted(roofs.values()), 24), strict=True):
        roof = roofs[precision]
        axes.hlines([roof, roof], [left, roof / slope if slope else left], right, PEER, lw=[0.25, 1.2])
        words = f"{'peak' if of_estimate else 'cuBLAS'} {shortened(precision, 8)}\n{rounded(roof)} TFLOP/s"
        axes.annotate(words, (0.015, y + 4 / height), xycoords="axes fraction", color=PEER, size=8.25)

    lessons = list(dict.fromkeys(dot["lesson"] for dot in dots))
    for dot in dots:
        if not dot["labelled"]:
            axes.plot(dot["x"], dot["y"], "o", color=LEADER, markersize=2.5, gid=dot["tip"])
    for dot, y in zip(labelled, heights([dot["y"] for dot in labelled], 11), strict=True):
        colour = LESSON_COLOURS[lessons.index(dot["lesson"]) % len(LESSON_COLOURS)]
        tip_x, tip_y = right * (right / left) ** 0.1, low * (high / low) ** y
        axes.plot([dot["x"], right, tip_x], [dot["y"], dot["y"], tip_y], color=LEADER, lw=0.4, clip_on=False)
        axes.plot(dot["x"], dot["y"], "o", color=colour, markersize=4.5, zorder=3, gid=dot["tip"])
        words, weight = shortened(f"{dot['lesson']}: {dot['case']}", 36), "normal" if step_of(dot) else "bold"
        axes.text(tip_x * 1.05, tip_y, words, va="center", size=8.25, color=colour, weight=weight)
    return figure


def save(figure: Figure, file: Path) -> None:
    figure.savefig(file, metadata={"Title": figure.get_label(), "Date": None, "Creator": None})
    # A browser shows a dot's <title> under the pointer. matplotlib can give a dot only an id.
    svg = ElementTree.parse(file)
    for element in svg.iter():
        if element.get("id", "").endswith("TFLOP/s"):
            ElementTree.SubElement(element, "title").text = element.attrib.pop("id")
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    svg.write(file, encoding="utf-8")


def estimates_in(run: dict[str, Any]) -> tuple[list[Result], Roofs]:
    """The cases of a file from --estimate, with the keys of a measured one; and the roofs of its card."""
    results = [r | {"ms": r["estimated_ms"], "peer_ms": r["peer_estimated_ms"]} for r in run["estimates"]]
    peaks = {kind: run[key] for kind in ("fp32", "fp16") if (key := f"{kind}_tflop_per_s") in run}
    return results, (run.get("copy_gb_per_s", 0) / 1000, peaks)


def main(file: Path, folder: Path) -> None:
    matplotlib.style.use(["default", STYLE])  # whatever the user's matplotlibrc says
    warnings.filterwarnings("ignore", "Glyph")  # the reader's browser picks the font
    run = json.loads(file.read_bytes())
    estimated = "estimated_for" in run
    results, roofs = estimates_in(run) if estimated else (run["results"], None)
    device, prefix = (run["estimated_for"], "estimated-") if estimated else (run["device"], "")
    for lesson in {r["lesson"] for r in results if step_of(r)}:
        own = [r for r in results if r["lesson"] == lesson]
        save(ladder(lesson, own, device, estimated), folder / f"{prefix}ladder-{lesson}.svg")
    if dots_of(results):
        save(roofline(results, device, roofs), folder / f"{prefix}roofline.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
