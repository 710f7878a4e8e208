"""Usage: draw_errors.py POINTS.tsv CARD OUT.svg

Draws estimate against measurement. A line holds a set, a kernel, and its measured and estimated ms.
"""

import math
import sys
from pathlib import Path

import draw
import matplotlib.style

SETS = {"ladders": ("steps of the ladders", draw.STEP, "o"), "held_out": ("not seen before", "#b45309", "D")}
WORST_NAMED = 8
SIDE = 300


def main(file: Path, card: str, out: Path) -> None:
    matplotlib.style.use(["default", draw.STYLE])
    rows = [line.split("\t") for line in file.read_text().splitlines()]
    points = [(kind, name, float(measured), float(estimated)) for kind, name, measured, estimated in rows]
    caption = f"{card}. The band is a factor of 2 each way. The worst are named."
    figure, axes = draw.card("Estimate against measurement", caption, 58, SIDE, SIDE, 42)
    low, high = limits = draw.around([time for point in points for time in point[2:]])
    axes.set(xscale="log", xlim=limits, xlabel="measured, in ms", axisbelow=True)
    axes.set(yscale="log", ylim=limits, ylabel="estimated, in ms")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.grid()
    axes.fill_between(limits, [low / 2, high / 2], [low * 2, high * 2], color=draw.OWN, alpha=0.12, lw=0)
    axes.plot(limits, limits, color=draw.OWN, lw=0.8)
    for kind, (label, colour, marker) in SETS.items():
        if own := [point[2:] for point in points if point[0] == kind]:
            xs, ys = zip(*own, strict=True)
            axes.scatter(xs, ys, 12, colour, marker=marker, alpha=0.75, lw=0, zorder=3, label=label)
    axes.legend(loc="upper left", frameon=False)

    worst = sorted(points, key=lambda point: -abs(math.log(point[3] / point[2])))[:WORST_NAMED]
    worst.sort(key=lambda point: point[3])
    wanted = [math.log(point[3] / low, high / low) for point in worst]
    heights = draw.spread_apart(wanted, 12 / SIDE, 0, 1)
    for (kind, name, x, y), height in zip(worst, heights, strict=True):
        tip_x, tip_y = high * (high / low) ** 0.03, low * (high / low) ** height
        axes.plot([x, high, tip_x], [y, y, tip_y], color=draw.LEADER, lw=0.4, clip_on=False)
        label = name.replace(" ", ": ", 1) if kind == "ladders" else name
        words = f"{y / x:.2f}x  {draw.shortened(label, 30)}"
        axes.text(tip_x * 1.1, tip_y, words, va="center", size=8, color=SETS[kind][1])
    draw.save(figure, out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
