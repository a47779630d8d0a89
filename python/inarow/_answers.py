"""What the solver gives back. Everything is from the view of the side to move."""

from dataclasses import dataclass, field
from typing import Literal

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
    report: str = field(repr=False)

    @property
    def passed(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self.report
