"""What the solver gives back. Everything is from the view of the side to move."""

from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from ._board import Board

Result = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True)
class Value:
    """The bounds that have been proved, which are equal unless a time limit struck."""

    lower: int
    upper: int

    @property
    def score(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    @property
    def result(self) -> Result:
        if self.lower > 0:
            return "win"
        if self.upper < 0:
            return "loss"
        return "draw" if self.score == 0 else "unknown"


@dataclass(frozen=True)
class Solution(Value):
    plies: int | None
    """To the end of best play. None if the request was weak or the score is unknown."""
    best: int | None
    """None if the game is over or a time limit struck."""
    moves: dict[int, Value]
    """Every legal move's value, after `analyze`."""
    nodes: int
    seconds: float
    proved_move: int | None = None
    """Where a time limit left no `best`: a move that keeps the win, or at least the draw."""


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a game, as `inarow review --json` has it. Moves are names, as in its text."""

    ply: int
    move: str
    result: Result
    """The mover's, before the move."""
    kept: bool | None
    """None if that was not found in time."""
    best: str | None


@dataclass(frozen=True)
class Review:
    """`str` gives the whole report."""

    moves: list[ReviewedMove] = field(hash=False)
    result: Result
    """At the end, for the side to move there."""
    report: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.report


@dataclass(frozen=True)
class Comparison:
    """Two functions on the same positions, by McNemar's exact test at 95%."""

    only_first_right: int
    only_second_right: int
    p_value: float
    stronger: Literal["first", "second", "undecided"]
    more_positions: int | None
    """About how many more would decide it."""
    earliest: Board | None
    """The earliest position that only one gets right."""


@dataclass(frozen=True)
class Games:
    """Games from the start against best play."""

    played: int
    results_kept: int
    let_go: dict[int, int]
    """The other games, by the ply of their first fault."""


@dataclass(frozen=True)
class Grade:
    """How a function's moves compare with perfect play. `str` gives the whole report."""

    positions: int
    optimal: int
    slower: int
    blunders: int
    illegal: int
    exhaustive: bool
    counterexample: Board | None
    """The earliest position with a fault."""
    report: str = field(repr=False, compare=False)
    unsolved: int = 0
    probability_of_best: float | None = None
    """The mean probability put on best moves, if the function gave probabilities."""
    comparison: Comparison | None = None
    games: Games | None = field(default=None, hash=False)
    faults: dict[str, NDArray[Any]] = field(default_factory=dict, repr=False, compare=False)
    """Every fault, under the names of an export's arrays, and the move `played` or -1."""
    details: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The JSON of `inarow judge`: intervals, times, and the grades by ply and by depth."""

    @property
    def passed(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self.report
