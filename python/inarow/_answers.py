"""What the solver gives back. Everything is from the view of the side to move."""

from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from ._board import Board, Side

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
class ForcedWin:
    """One way for the winner to win, which may not be the quickest."""

    by: Literal["VCF", "VCT", "quiet"]
    """By fours alone, by threes and fours, or with the help of quiet moves."""
    within: int
    """The most plies that it takes, against any defence."""
    line: list[int]
    """One game of it, to the end."""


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
    line: list[int] | None = None
    """If asked for and found in time: moves to the end, each of which keeps its side's result."""
    forced_win: ForcedWin | None = None
    """On an open board such as Gomoku's, with a line or with a score under a time limit."""

    def __str__(self) -> str:
        score = f"from {self.lower} to {self.upper}" if self.score is None else self.score
        return f"{self.result}, score {score}, best move {self.best}"


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a game, as `inarow review --json` has it. Moves are as they were given."""

    ply: int
    move: str | int
    result: Result
    """The mover's, before the move."""
    kept: bool | None
    """None if that was not found in time."""
    best: str | int | None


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
class Proof:
    """What `prove` has written, as `inarow prove --json` has it."""

    game: str
    position: str
    to_move: Side
    result: Result
    lemmas: int
    bytes: int
    seconds: float
    report: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.report


@dataclass(frozen=True)
class Check:
    """The verdict on a proof, as `inarow check --json` has it. It is true if the proof is valid."""

    game: str | None
    position: str | None
    to_move: Side | None
    claimed: Result | None
    result: Result
    """Unknown unless it is valid."""
    valid: bool
    lemmas: int
    seconds: float
    report: str = field(repr=False, compare=False)
    error: str | None = None
    """The flaw, and its line."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.report


@dataclass(frozen=True)
class ValueErrors:
    """How a function's values compare with the results, which are 1, 0 and -1."""

    positions: int
    right_results: float
    """The share of values whose nearest result is the right one."""
    mean_squared_error: float
    mean_absolute_error: float
    by_ply: dict[int, "ValueErrors"] = field(default_factory=dict, repr=False, hash=False)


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
    """Every fault, under the names of an export's arrays, and the move `played` or -1; or the
    number `predicted`, and then the worst come first."""
    details: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The JSON of `inarow judge`: intervals, times, and the grades by ply and by depth."""
    values: ValueErrors | None = None
    """If the function gave values."""

    @property
    def passed(self) -> bool:
        """Whether everything was graded, and without a fault."""
        return (
            self.counterexample is None
            and self.unsolved == 0
            and not self.details.get("games", {}).get("unsolved")
        )

    def __str__(self) -> str:
        return self.report
