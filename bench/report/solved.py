"""The sections on empty boards and on proof-number search."""

import math
import re

from .data import Experiment, natural_order
from .section import COST, Section, cost_columns
from .text import nodes, plain, table, times, timing

OUTCOMES = ("none known", "second player wins", "draw", "first player wins")


def _spec(experiment: Experiment) -> str:
    return experiment.name.split("/")[1].replace("_k", ",k=").replace("_", ",")


def _order(experiment: Experiment) -> tuple[object, ...]:
    size, *rules = _spec(experiment).split(",")
    cells = math.prod(map(int, re.findall(r"\d+", size)))
    return rules[1:], size.count("x"), natural_order(rules[0]), cells, size


def solved(experiments: list[Experiment]) -> Section:
    rows = []
    for board in sorted(experiments, key=_order):
        result = board.find("weak")
        options = f"--threads {result.counter('workers'):.0f} "
        options += f"--memory {result.counter('bytes') / 2**20:.0f}M"
        rows.append(
            [
                f"`inarow solve --weak --game {_spec(board)} {options}`",
                OUTCOMES[int(result.counter("outcome"))],
                OUTCOMES[int(result.counter("published"))],
                nodes(result),
                timing(result),
            ]
        )
    return Section(
        "Solved boards",
        "Each from the empty board with no stored result, in a single run. [Benchmarking]"
        "(../docs/benchmarking.md#published-values) credits the published values.",
        [table("Command | Our value | Published | Nodes | Time", rows, 3)],
    )


def proof_numbers(experiments: list[Experiment]) -> Section:
    rows = []
    for experiment in experiments:
        results = sorted(experiment.benchmarks.values(), key=lambda each: -each.seconds)
        for result in results:
            algorithm, threads = result.variant
            rows.append(
                [
                    plain(experiment.name.split("/")[1].replace("_", " ")),
                    f"`{algorithm}`",
                    threads,
                    *cost_columns(result),
                    times(results[0].seconds / result.seconds),
                ]
            )
    return Section(
        "Proof-number search",
        "Empty boards weakly, where `best` is proof-number search, and Connect Four positions "
        "exactly, where it is not. Each has 256 MiB.",
        [table(f"Game | Algorithm | Threads | {COST} | Speed over the slower", rows, 2)],
    )
