"""The few figures that the page begins with."""

from collections.abc import Iterator
from statistics import geometric_mean

from .data import Experiment
from .text import duration, table, times
from .threads import CLUSTER, SIMULATED

Row = tuple[str, str]
Experiments = dict[str, Experiment]

# What is measured, its section, and its experiment with the rest of its name.
SOLVES = (
    ("Tic-tac-toe by minimax", "the-ladder", "ladder/3x3", "minimax"),
    ("Tic-tac-toe by alpha-beta with a table", "the-ladder", "ladder/3x3", "table"),
    ("Connect Four: who wins, and on which ply", "board-size", "scaling/board", "7x6"),
    ("Qubic: who wins", "solved-boards", "solved/4x4x4_k4", "weak"),
)


def _solves(experiments: Experiments) -> Iterator[Row]:
    for label, section, name, variant in SOLVES:
        for result in experiments[name].benchmarks.values() if name in experiments else ():
            if result.variant[:1] == [variant]:
                yield f"[{label}](#{section})", duration(result.seconds)


def _races(experiments: Experiments) -> Iterator[Row]:
    leads = []
    for race in (each for name, each in experiments.items() if name.startswith("race/")):
        own = race.find("inarow")
        if peers := [each.seconds for each in race.benchmarks.values() if each is not own]:
            leads.append(min(peers) / own.seconds)
    if len(leads) > 1:
        yield (
            f"[Speed over the fastest peer](#against-other-solvers), in {len(leads)} races",
            f"{times(min(leads))} to {times(max(leads))}",
        )


def _threads(experiments: Experiments) -> Iterator[Row]:
    for label, has_gravity in (("with gravity", True), ("without gravity", False)):
        gains = [
            each.find("1").seconds / each.find("2").seconds
            for name, each in experiments.items()
            if name.startswith("threads/")
            and not name.endswith((SIMULATED, CLUSTER))
            and ("gravity" in name) == has_gravity
        ]
        if gains:
            link = "[Speed of two threads over one](#many-threads-on-one-position)"
            yield f"{link}, {label}: the mean of {len(gains)} solves", times(geometric_mean(gains))


def headlines(experiments: Experiments) -> list[str]:
    rows = [*_solves(experiments), *_races(experiments), *_threads(experiments)]
    if not rows:
        return []
    return [
        "A time here is from the empty board, on one thread, with no opening book.",
        table("What | Result", rows),
    ]
