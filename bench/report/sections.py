"""The sections of the page: for each kind of experiment, its text, tables and chart."""

from collections.abc import Callable

from . import long_solves, scaling
from .calibration import calibration
from .charts import BLUE, GREY, Bar, Bars
from .data import Experiment
from .proofs import proofs
from .races import races
from .section import COST, LEVELS, Section, cost_columns, node_ratio, time_in
from .solved import proof_numbers, solved
from .text import duration, figure, table, times

RUNGS = ("array_minimax", "minimax", "alphabeta", "table", "parallel", "best")


def ladder(experiments: list[Experiment]) -> Section:
    section = Section(
        "The ladder",
        "One position, from a cold table: the empty 3×3, and on the larger boards an opening that "
        "minimax can finish. `parallel` and `best` may use two threads.",
    )
    rows = []
    for board in experiments:
        name, minimax = board.name.split("/")[1].replace("_", " "), board.find("minimax")
        bars = []
        for rung in RUNGS:
            result = board.find(rung)
            rows.append(
                [name, f"`{rung}`", *cost_columns(result), times(minimax.seconds / result.seconds)]
            )
            bars.append(
                Bar(
                    rung,
                    time_in(result, 1e-6),
                    duration(result.seconds),
                    BLUE if rung == "best" else GREY,
                )
            )
        section.panels.append(Bars(name, "µs (log scale)", bars, logarithmic=True))
    section.blocks = [table(["Board", "Algorithm", *COST, "Speed over `minimax`"], rows, 2)]
    return section


def ablation(experiments: list[Experiment]) -> Section:
    whole = experiments[0].find("all")
    results = sorted(experiments[0].benchmarks.values(), key=lambda each: -each.seconds)
    rows, by_time, by_nodes = [], [], []
    for result in results:
        name, colour = result.variant[0], GREY if result is whole else BLUE
        slower, larger = time_in(result, whole.seconds), node_ratio(result, whole)
        rows.append([f"`{name}`", *cost_columns(result), times(slower.value), times(larger.value)])
        by_time.append(Bar(name, slower, times(slower.value), colour))
        by_nodes.append(Bar(name, larger, times(larger.value), colour))
    return Section(
        "What each technique is worth",
        f"`best` on {whole.counter('positions'):.0f} Connect Four positions, "
        "with one technique off at a time.",
        [table(["Search", *COST, "Time ÷ `all`", "Nodes ÷ `all`"], rows)],
        [
            Bars("Time", "times that with all techniques", by_time, marks_one=True),
            Bars("Nodes", "times those with all techniques", by_nodes, marks_one=True),
        ],
    )


def suites(experiments: list[Experiment]) -> Section:
    rows = []
    for family in experiments:
        for result in sorted(
            family.benchmarks.values(), key=lambda each: LEVELS.index(each.variant[0])
        ):
            name = family.name.split("/")[1]
            rows.append(
                [
                    name,
                    ", ".join(result.variant),
                    f"{result.counter('positions'):.0f}",
                    *cost_columns(result),
                ]
            )
    return Section(
        "Position suites",
        "The files in [bench/suites](../bench/suites), on one thread with 16 MiB. "
        "The table starts cold unless the row says warm.",
        [table(["Family", "Level", "Positions", *COST], rows, 2)],
    )


def primitives(experiments: list[Experiment]) -> Section:
    rows = []
    for experiment in experiments:
        for result in experiment.benchmarks.values():
            operation, form = result.variant
            gain = ""
            if form in ("bitboard", "vector"):
                gain = times(experiment.find(operation, "array").seconds / result.seconds)
            each = figure(result.seconds / result.counter("operations") / 1e-9)
            rows.append(
                [experiment.name.split("/")[1], operation.replace("_", " "), form, each, gain]
            )
    return Section(
        "Primitives",
        "One operation on random boards. A table access waits for the one before it, "
        "so its time is the whole delay of memory.",
        [table(["On", "Operation", "Form or size", "ns", "Speed over the array"], rows, 3)],
    )


# By the start of the experiments' names, in the page's order.
SECTIONS: dict[str, Callable[[list[Experiment]], Section]] = {
    "race": races,
    "solved": solved,
    "growth": long_solves.growth,
    "ladder": ladder,
    "ablation": ablation,
    "scaling/threads": scaling.threads,
    "scaling/long": scaling.long_solves,
    "scaling/batch": scaling.batch,
    "scaling/job_size": scaling.job_size,
    "scaling/memory": scaling.memory,
    "scaling/board": scaling.boards,
    "store": long_solves.store,
    "cluster": long_solves.cluster,
    "proof_numbers": proof_numbers,
    "proofs": proofs,
    "suites": suites,
    "primitives": primitives,
    "calibration": calibration,
}
