"""A section of the page, and the measures that several sections share."""

from dataclasses import dataclass, field

from .charts import Bars, Lines, Point
from .data import Benchmark
from .text import duration, nodes, timing

LEVELS = ("end", "easy", "medium", "hard")


@dataclass
class Section:
    title: str
    introduction: str
    blocks: list[str] = field(default_factory=list)
    panels: list[Bars | Lines] = field(default_factory=list)


def time_in(benchmark: Benchmark, unit: float) -> Point:
    return Point(benchmark.seconds / unit, min(benchmark.times) / unit, max(benchmark.times) / unit)


def speed_up(base: Benchmark, benchmark: Benchmark) -> Point:
    slowest, fastest = max(benchmark.times), min(benchmark.times)
    return Point(base.seconds / benchmark.seconds, base.seconds / slowest, base.seconds / fastest)


def node_ratio(benchmark: Benchmark, base: Benchmark) -> Point:
    counts = [run["nodes"] / base.counter("nodes") for run in benchmark.runs]
    return Point(benchmark.counter("nodes") / base.counter("nodes"), min(counts), max(counts))


def cost_columns(benchmark: Benchmark) -> list[str]:
    return [
        timing(benchmark),
        nodes(benchmark),
        duration(benchmark.seconds / benchmark.counter("nodes")),
    ]


COST = "Time | Nodes | A node"
