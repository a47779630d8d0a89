"""The two kinds of chart. Whiskers and bands span the fastest to the slowest run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#8a8a8a"

matplotlib.rcParams.update(
    {"axes.spines.top": False, "axes.spines.right": False, "font.size": 10, "axes.titlesize": 11}
)


@dataclass
class Point:
    value: float
    low: float
    high: float


@dataclass
class Bar:
    name: str
    point: Point
    label: str
    colour: str = BLUE


@dataclass
class Bars:
    title: str
    axis: str
    bars: Sequence[Bar]
    logarithmic: bool = False
    marks_one: bool = False

    def draw(self, axes: Any) -> None:
        points = [bar.point for bar in self.bars]
        rows = range(len(points))
        whiskers = [
            [max(0, p.value - p.low) for p in points],
            [max(0, p.high - p.value) for p in points],
        ]
        colours = [bar.colour for bar in self.bars]
        axes.barh(
            rows, [p.value for p in points], xerr=whiskers, color=colours, log=self.logarithmic
        )
        for row, bar in enumerate(self.bars):
            axes.annotate(
                bar.label,
                (max(bar.point.high, self.marks_one), row),
                (5, 0),
                textcoords="offset points",
                va="center",
            )
        axes.set_yticks(rows, [bar.name for bar in self.bars])
        axes.invert_yaxis()
        least, most = min(p.low for p in points) / 2, max(p.high for p in points)
        if self.logarithmic:
            axes.set_xlim(least, most * (most / least) ** 0.4)
            axes.xaxis.set_major_formatter(FuncFormatter(_tick))
            axes.xaxis.set_major_locator(LogLocator(base=100))
            axes.minorticks_off()
        else:
            axes.set_xlim(0, most * 1.3)
        if self.marks_one:
            axes.axvline(1, color="black", linewidth=0.8, linestyle=":")
        axes.set(title=self.title, xlabel=self.axis)


@dataclass
class Lines:
    """The horizontal axis is logarithmic."""

    title: str
    x_axis: str
    y_axis: str
    series: dict[str, dict[float, Point]]
    ticks_at_points: bool = True

    def draw(self, axes: Any) -> None:
        for (name, points), colour in zip(self.series.items(), (BLUE, ORANGE, GREY), strict=False):
            xs = sorted(points)
            axes.plot(xs, [points[x].value for x in xs], "o-", color=colour, label=name)
            lows, highs = [points[x].low for x in xs], [points[x].high for x in xs]
            axes.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.set(
            title=self.title, xlabel=self.x_axis, ylabel=self.y_axis, xscale="log", ylim=(0, None)
        )
        if self.ticks_at_points:
            axes.set_xticks(sorted({x for points in self.series.values() for x in points}))
        axes.xaxis.set_major_formatter(FuncFormatter(_tick))
        axes.minorticks_off()
        axes.grid(axis="y", alpha=0.3)
        if len(self.series) > 1:
            axes.legend(frameon=False)


def _tick(value: float, _position: object) -> str:
    return f"{value:,.0f}" if value >= 1 else f"{value:g}"


def save(path: Path, panels: Sequence[Bars | Lines]) -> None:
    rows = max((len(panel.bars) for panel in panels if isinstance(panel, Bars)), default=8)
    size = (max(8.5, 4.2 * len(panels)), 1.2 + 0.3 * rows)
    figure = Figure(figsize=size, dpi=110, constrained_layout=True)
    for panel, axes in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
        panel.draw(axes)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Software": None})
