"""The sections on threads, memory and the size of the board."""

from collections.abc import Sequence
from statistics import geometric_mean

from .charts import Lines, Point
from .data import Experiment
from .section import COST, LEVELS, Section, cost_columns, node_ratio, speed_up, time_in
from .text import duration, nodes, table, times, timing


def threads(experiments: list[Experiment]) -> Section:
    experiment = experiments[0]
    rows = []
    for result in experiment.benchmarks.values():
        schedule, count = result.variant
        alone = experiment.find(schedule, "1")
        extra, gain = node_ratio(result, alone), speed_up(alone, result)
        rows.append(
            [f"`{schedule}`", count, timing(result), f"{extra.value - 1:+.0%}", times(gain.value)]
        )
    return Section(
        "Schedules on threads",
        "Hard Connect Four positions, one at a time, with the same leaves and killers under each "
        f"schedule. `best` uses the first. The machine has {experiment.context['cores']} cores.",
        [
            table(
                "Schedule | Threads | Time | Extra nodes | Speed-up", sorted(rows, key=_is_not_best)
            )
        ],
    )


def _is_not_best(row: Sequence[str]) -> bool:
    return "proof_number_top" not in row[0]


def simulated(experiments: list[Experiment]) -> Section:
    experiment = experiments[0]
    best = experiment.find("proof_number_top", "1").counter("ticks")
    rows = []
    work: dict[str, dict[float, Point]] = {}
    gains: dict[str, dict[float, Point]] = {}
    for result in experiment.benchmarks.values():
        schedule, count = result.variant[0], int(result.variant[1])
        extra = node_ratio(result, experiment.find(schedule, "1"))
        gain = best / result.counter("ticks")
        work.setdefault(schedule, {})[count] = extra
        gains.setdefault(schedule, {})[count] = Point(gain, gain, gain)
        idle = result.counter("idle_ticks") / result.counter("ticks") / count
        rows.append(
            [f"`{schedule}`", str(count), f"{extra.value - 1:+.0%}", f"{idle:.0%}", times(gain)]
        )
    return Section(
        "Schedules on simulated workers",
        "The same positions, as a **prediction** by the "
        "[simulator](../docs/benchmarking.md#simulated-workers). They take about a second each, "
        "too little for very many workers. Speed is over one worker of `proof_number_top`.",
        [table("Schedule | Workers | Extra nodes | Idle | Speed", sorted(rows, key=_is_not_best))],
        [
            Lines("Speed (predicted)", "workers", "times one worker of best", gains),
            Lines("Nodes searched", "workers", "times one worker's nodes", work),
        ],
    )


def long_solves(experiments: list[Experiment]) -> Section:
    shared = [result for result in experiments[0].benchmarks.values() if result.variant[1] != "1"]
    pairs = [(experiments[0].find(result.variant[0], "1"), result) for result in shared]
    groups = {"All": pairs, "Over a second": [pair for pair in pairs if pair[0].seconds > 1]}
    rows = []
    for name, group in groups.items():
        if not group:
            continue
        gains = [alone.seconds / result.seconds for alone, result in group]
        growth = geometric_mean(node_ratio(result, alone).value for alone, result in group)
        spread = f"{times(min(gains))} to {times(max(gains))}"
        rows.append(
            [name, str(len(group)), times(geometric_mean(gains)), spread, f"{growth - 1:+.0%}"]
        )
    return Section(
        "Threads on long solves",
        f"Connect Four openings, each from a cold table, on {shared[0].variant[1]} threads "
        "against one. The means are geometric.",
        [table("On one thread | Positions | Mean speed-up | Range | Extra nodes", rows)],
    )


def batch(experiments: list[Experiment]) -> Section:
    alone = experiments[0].find("1")
    rows = [
        [result.variant[0], timing(result), nodes(result), times(alone.seconds / result.seconds)]
        for result in experiments[0].benchmarks.values()
    ]
    return Section(
        "Threads on a batch",
        f"{alone.counter('positions'):.0f} Connect Four positions, spread over the threads.",
        [table("Threads | Time | Nodes | Speed-up", rows)],
    )


def job_size(experiments: list[Experiment]) -> Section:
    rows, gains, count = [], {}, ""
    shared = [result for result in experiments[0].benchmarks.values() if result.variant[1] != "1"]
    for result in sorted(shared, key=lambda each: LEVELS.index(each.variant[0])):
        level, count = result.variant
        alone = experiments[0].find(level, "1")
        size = alone.counter("nodes") / alone.counter("positions")
        gains[size] = speed_up(alone, result)
        rows.append(
            [
                level,
                f"{size:,.0f}",
                duration(alone.seconds / alone.counter("positions")),
                times(gains[size].value),
            ]
        )
    return Section(
        "When threads begin to pay",
        "Connect Four positions of growing size, one at a time. A search starts on one thread and "
        "calls the others only once it has proved large, so small jobs lose little.",
        [table(f"Suite | Mean nodes | Mean time on one thread | Speed-up on {count}", rows)],
        [
            Lines(
                f"{count} threads against one",
                "mean nodes of a position",
                "speed-up",
                {"": gains},
                False,
            )
        ],
    )


def memory(experiments: list[Experiment]) -> Section:
    results = experiments[0].benchmarks.values()
    points = {
        float(result.variant[0].removesuffix("MiB")): time_in(result, 1) for result in results
    }
    return Section(
        "Memory",
        "Hard Connect Four positions on one thread.",
        [
            table(
                f"Tables | {COST}",
                [[result.variant[0], *cost_columns(result)] for result in results],
            )
        ],
        [Lines("Time by table size", "MiB", "seconds", {"": points})],
    )


def boards(experiments: list[Experiment]) -> Section:
    results = sorted(experiments[0].benchmarks.values(), key=lambda each: each.seconds)
    return Section(
        "Board size",
        "The exact score of the empty board under gravity with k = 4, on one thread with 64 MiB.",
        [
            table(
                f"Board | {COST}",
                [[result.variant[0], *cost_columns(result)] for result in results],
            )
        ],
    )
