"""The sections of the page: for each kind of experiment, its text, tables and chart."""

from collections.abc import Callable

from . import long_solves, scaling
from .calibration import calibration
from .charts import BLUE, GREY, Bar, Bars
from .data import Benchmark, Experiment
from .proofs import proofs
from .races import races
from .section import COST, LEVELS, Section, cost_columns, node_ratio, time_in
from .solved import proof_numbers, solved
from .text import duration, figure, table, times
from .threads import many_threads


def ladder(experiments: list[Experiment]) -> Section:
    section = Section(
        "The ladder",
        "From a cold table: the empty 3×3, all 5,478 of its positions as a batch, two openings "
        "that minimax can finish, and an empty board that needs a table. A speed-up is over the "
        "same algorithm on one thread, and efficiency is that divided by the threads.",
    )
    rows = []
    for board in experiments:
        name = board.name.split("/")[1].replace("_", " ")
        results = sorted(board.benchmarks.values(), key=lambda each: each.counter("rung"))
        seconds = {each.counter("rung"): each.seconds for each in results}
        bars = []
        for result in results:
            threads, gain = max(1, result.counter("workers")), ["", ""]
            if result.counter("baseline"):
                ratio = seconds[result.counter("baseline")] / result.seconds
                gain = [times(ratio) + (", a loss" if ratio < 1 else ""), f"{ratio / threads:.0%}"]
            rung = result.variant[0]
            rows.append([name, f"`{rung}`", f"{threads:.0f}", *cost_columns(result), *gain])
            colour = BLUE if threads > 1 else GREY
            bars.append(Bar(rung, time_in(result, 1e-6), duration(result.seconds), colour))
        if "array_minimax" in (bar.name for bar in bars):
            section.panels.append(
                Bars(name, "µs (log scale); blue may use threads", bars, logarithmic=True)
            )
    section.blocks = [
        table(f"Board | Algorithm | Threads | {COST} | Speed-up | Efficiency", rows, 2)
    ]
    return section


def solved_counts(result: Benchmark, *seconds: str) -> list[str]:
    counters = ["positions", *(f"solved_in_{limit}_s" for limit in seconds)]
    return [f"{result.counter(name):.0f}" for name in counters]


def ablation(experiments: list[Experiment]) -> Section:
    section = Section(
        "What each technique is worth",
        "`best` on a suite of each family of games, with one technique off at a time.",
    )
    rows, tails = [], []
    for experiment in experiments:
        suite, whole, bars = experiment.name.split("/")[1], experiment.find("all"), []
        if "solved_in_1_s" in whole.runs[0]:
            for result in experiment.benchmarks.values():
                tails.append([suite, f"`{result.variant[0]}`", *solved_counts(result, "0.1", "1")])
            continue
        for result in sorted(experiment.benchmarks.values(), key=lambda each: -each.seconds):
            name, slower = result.variant[0], time_in(result, whole.seconds)
            ratios = [times(slower.value), times(node_ratio(result, whole).value)]
            rows.append([suite, f"`{name}`", *cost_columns(result), *ratios])
            bars.append(Bar(name, slower, ratios[0], GREY if result is whole else BLUE))
        if len(bars) > 2:
            axis = "time ÷ that with all techniques"
            section.panels.append(Bars(suite, axis, bars, marks_one=True))
    section.blocks = [table(f"Suite | Search | {COST} | Time ÷ `all` | Nodes ÷ `all`", rows, 2)]
    if tails:
        section.blocks += [
            "Where some positions are out of reach, each gets 1 s:",
            table("Suite | Search | Positions | Solved in 0.1 s | In 1 s", tails, 2),
        ]
    return section


def suites(experiments: list[Experiment]) -> Section:
    rows, tails = [], []
    for family in experiments:
        for result in sorted(
            family.benchmarks.values(), key=lambda each: LEVELS.index(each.variant[0])
        ):
            name = family.name.split("/")[1]
            if "solved_in_10_s" in result.runs[0]:
                tails.append([name, *solved_counts(result, "0.1", "1", "10")])
                continue
            rows.append(
                [
                    name,
                    ", ".join(result.variant),
                    f"{result.counter('positions'):.0f}",
                    *cost_columns(result),
                ]
            )
    blocks = [table(f"Family | Level | Positions | {COST}", rows, 2)]
    if tails:
        blocks.append("Where some positions are out of reach, each gets 10 s:")
        blocks.append(table("Family | Positions | Solved in 0.1 s | In 1 s | In 10 s", tails))
    return Section(
        "Position suites",
        "The files in [bench/suites](../bench/suites), on one thread with 16 MiB; "
        "11x11 and 9x7 are of K = 5, are solved weakly, and have 64 MiB. "
        "The table starts cold unless the row says warm.",
        blocks,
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
        [table("On | Operation | Form or size | ns | Speed over the array", rows, 3)],
    )


# By the start of the experiments' names, in the page's order.
SECTIONS: dict[str, Callable[[list[Experiment]], Section]] = {
    "race": races,
    "solved": solved,
    "growth": long_solves.growth,
    "ladder": ladder,
    "ablation": ablation,
    "threads": many_threads,
    "scaling/threads": scaling.threads,
    "scaling/simulated": scaling.simulated,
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
