"""The sections of the page: for each kind of experiment, its text, tables and chart."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import geometric_mean

from .charts import BLUE, GREY, ORANGE, Bar, Bars, Lines, Point
from .data import Benchmark, Experiment
from .text import duration, figure, nodes, plain, table, times, timing

RUNGS = ("array_minimax", "minimax", "alphabeta", "table", "parallel", "best")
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


COST = ["Time", "Nodes", "A node"]


def races(experiments: list[Experiment]) -> Section:
    section = Section(
        "Against other solvers",
        "Each engine starts with an empty table, keeps it through the set, and has its answers "
        "checked. Start-up is not in the times. `>` marks a peer that was stopped unfinished.",
    )
    rows, bars = [], []
    notes: dict[str, str] = {}
    for race in experiments:
        own, name = race.find("inarow"), race.name.split("/")[1]
        start = [
            plain(name),
            f"{own.counter('positions'):.0f}",
            f"{int(race.context['memory']) >> 20} MiB",
        ]
        start += [plain(race.context["threads"]), timing(own)]
        peers = [peer for peer in race.benchmarks.values() if peer is not own]
        if not peers:
            rows.append([*start, "", "", "", ""])
        for peer in peers:
            over = "> " if peer.counter("stopped") else ""
            ratio = time_in(peer, own.seconds)
            lead = over + times(ratio.value)
            startup = duration(peer.counter("startup_seconds"))
            rows.append(
                [*start, plain(peer.variant[0]), over + timing(peer), startup, f"**{lead}**"]
            )
            start = [""] * len(start)
            if peer is min(peers, key=lambda each: each.seconds):
                bars.append(
                    Bar(
                        f"{name} ({peer.variant[0]})",
                        ratio,
                        lead,
                        BLUE if ratio.value >= 1 else ORANGE,
                    )
                )
        notes |= {key[5:]: note for key, note in race.context.items() if key.startswith("peer_")}
    header = [
        "Race",
        "Positions",
        "Memory",
        "Threads",
        "inarow",
        "Peer",
        "Its time",
        "Its start-up",
        "Ratio",
    ]
    section.blocks = [table(header, rows)]
    section.blocks.append(
        "\n".join(f"- **{plain(name)}**: {plain(note)}" for name, note in notes.items())
    )
    if bars:
        title = "How many times as fast inarow is as the fastest peer in each race"
        section.panels = [Bars(title, "peer's wall time ÷ inarow's", bars, marks_one=True)]
    return section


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


def threads(experiments: list[Experiment]) -> Section:
    experiment = experiments[0]
    cores = int(experiment.context["cores"])
    rows = []
    work: dict[str, dict[float, Point]] = {}
    gains: dict[str, dict[float, Point]] = {}
    for result in experiment.benchmarks.values():
        schedule, count = result.variant[0], int(result.variant[1])
        alone = experiment.find(schedule, "1")
        extra, gain = node_ratio(result, alone), speed_up(alone, result)
        if count > cores:
            gain = Point(count / extra.value, count / extra.high, count / extra.low)
        work.setdefault(schedule, {})[count] = extra
        gains.setdefault(schedule, {})[count] = gain
        kind = "measured" if count <= cores else "predicted, at most"
        rows.append(
            [
                f"`{schedule}`",
                str(count),
                timing(result),
                f"{extra.value - 1:+.0%}",
                times(gain.value),
                f"{gain.value / count:.0%}",
                kind,
            ]
        )
    return Section(
        "Threads on one position",
        f"Hard Connect Four positions, one at a time. The machine has {cores} cores. "
        "More workers than that take turns, which shows their extra nodes. Their speed-up is a "
        "**prediction**, workers ÷ the growth in nodes, which assumes that none is ever idle and "
        "that memory keeps up. Young Brothers Wait does leave workers idle.",
        [
            table(
                [
                    "Schedule",
                    "Workers",
                    "Time",
                    "Extra nodes",
                    "Speed-up",
                    "Efficiency",
                    "Speed-up is",
                ],
                rows,
            )
        ],
        [
            Lines(
                f"Speed-up (predicted beyond {cores} workers)",
                "workers",
                "times one worker's speed",
                gains,
            ),
            Lines("Nodes searched (measured)", "workers", "times one worker's nodes", work),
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
        [table(["On one thread", "Positions", "Mean speed-up", "Range", "Extra nodes"], rows)],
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
        [table(["Threads", "Time", "Nodes", "Speed-up"], rows)],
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
        [table(["Suite", "Mean nodes", "Mean time on one thread", f"Speed-up on {count}"], rows)],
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
                ["Tables", *COST],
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
                ["Board", *COST], [[result.variant[0], *cost_columns(result)] for result in results]
            )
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
    "ladder": ladder,
    "ablation": ablation,
    "scaling/threads": threads,
    "scaling/long": long_solves,
    "scaling/batch": batch,
    "scaling/job_size": job_size,
    "scaling/memory": memory,
    "scaling/board": boards,
    "suites": suites,
    "primitives": primitives,
}
