"""Numbers and tables as Markdown."""

import re
from collections.abc import Iterable, Sequence

from .data import Benchmark


def figure(value: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{value:,.{(value < 100) + (value < 10) + (value < 0.1)}f}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def times(ratio: float) -> str:
    return f"{figure(ratio)}×"


def timing(benchmark: Benchmark) -> str:
    """The median, and half the range as a share of it."""
    if len(benchmark.times) == 1:
        return duration(benchmark.seconds)
    spread = (max(benchmark.times) - min(benchmark.times)) / 2 / benchmark.seconds
    return f"{duration(benchmark.seconds)} ±{spread:.0%}"


def nodes(benchmark: Benchmark) -> str:
    return f"{benchmark.counter('nodes'):,.0f}"


def plain(text: object) -> str:
    """Users' text, which must stay text in a page."""
    return re.sub(r"[\\`*_\[\]<>|&#~$!]", lambda mark: "\\" + mark[0], " ".join(str(text).split()))


def table(header: str, rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """The header is as in Markdown, with ` | ` between its names."""
    rule = ["---"] * text_columns + ["--:"] * (header.count("|") + 1 - text_columns)
    return "\n".join("| " + " | ".join(row) + " |" for row in [[header], rule, *rows])
