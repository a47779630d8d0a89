"""An exact solver for k-in-a-row games.

Each function here but `check` is the method of that name on a `Solver` with the default options.
The solvers of the last two games are kept, with their tables.
"""

import functools
import json
import os
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core
from ._answers import (
    Check,
    Comparison,
    ForcedWin,
    Games,
    Grade,
    Proof,
    Review,
    ReviewedMove,
    Solution,
    Value,
    ValueErrors,
)
from ._arrays import Layout
from ._board import Board, Positions, Sides
from ._board import Side as Side
from ._core import InputError, LimitError
from ._judge import Player
from ._solver import Level, Position, Reply, Solver

__all__ = [
    "ILLEGAL",
    "UNSOLVED",
    "VECTORS",
    "Board",
    "Check",
    "Comparison",
    "ForcedWin",
    "Games",
    "Grade",
    "InputError",
    "LimitError",
    "Proof",
    "Review",
    "ReviewedMove",
    "Solution",
    "Solver",
    "Value",
    "ValueErrors",
    "analyze",
    "analyze_batch",
    "best_move",
    "check",
    "judge",
    "prove",
    "review",
    "solve",
    "solve_batch",
]

__version__ = _core.version

ILLEGAL = _core.illegal
"""In an array of moves' scores, it stands for a move that cannot be played."""

UNSOLVED = _core.unsolved
"""In an array of scores, it stands for one that a time limit left unknown."""

VECTORS = _core.vectors
"""The vector instructions that the search uses on this machine."""

_kept_solver = functools.lru_cache(maxsize=2)(Solver)


def _solver(game: str | None, position: object = None) -> Solver:
    usual = position.game if isinstance(position, Board) else "tictactoe"
    return _kept_solver(usual if game is None else _checks.text("game", game) or usual)


def _first_of(batch: object) -> object:
    return batch[0] if isinstance(batch, list | tuple) and batch else None


def solve(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
    line: bool = False,
    book: bool = False,
) -> Solution:
    return _solver(game, position).solve(
        position, weak=weak, time_limit=time_limit, line=line, book=book
    )


def analyze(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
    book: bool = False,
) -> Solution:
    return _solver(game, position).analyze(position, weak=weak, time_limit=time_limit, book=book)


def best_move(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
    level: Level | None = None,
    seed: int | None = None,
    book: bool = True,
) -> int:
    return _solver(game, position).best_move(
        position, weak=weak, time_limit=time_limit, level=level, seed=seed, book=book
    )


def review(
    position: str | ArrayLike,
    game: str = "tictactoe",
    *,
    time_limit: float | None = None,
    zero_based: bool = False,
) -> Review:
    return _solver(game).review(position, time_limit=time_limit, zero_based=zero_based)


def prove(
    position: Position = "start",
    game: str | None = None,
    *,
    output: str | os.PathLike[str],
    time_limit: float | None = None,
) -> Proof:
    return _solver(game, position).prove(position, output=output, time_limit=time_limit)


def check(path: str | os.PathLike[str], game: str | None = None) -> Check:
    """Checks a proof, with no search. With `game`, it is valid only if it is about that one.

    Raises InputError if the file is no proof at all.
    """
    data, report = _core.check(
        _checks.path("path", path), None if game is None else _checks.text("game", game)
    )
    return Check(**json.loads(data), report=report.decode(errors="replace"))


def solve_batch(
    boards: Positions,
    game: str | None = None,
    *,
    weak: bool = False,
    to_move: Sides = "x",
    time_limit: float | None = None,
    zero_based: bool = False,
    layout: Layout | None = None,
    book: bool = False,
) -> NDArray[np.int8]:
    return _solver(game, _first_of(boards)).solve_batch(
        boards,
        weak=weak,
        to_move=to_move,
        time_limit=time_limit,
        zero_based=zero_based,
        layout=layout,
        book=book,
    )


def analyze_batch(
    boards: Positions,
    game: str | None = None,
    *,
    weak: bool = False,
    to_move: Sides = "x",
    time_limit: float | None = None,
    zero_based: bool = False,
    layout: Layout | None = None,
    book: bool = False,
) -> NDArray[np.int8]:
    return _solver(game, _first_of(boards)).analyze_batch(
        boards,
        weak=weak,
        to_move=to_move,
        time_limit=time_limit,
        zero_based=zero_based,
        layout=layout,
        book=book,
    )


def judge(
    player: Player,
    game: str | None = None,
    *,
    positions: int | Positions | None = None,
    from_ply: int | None = None,
    seed: int = 1,
    weak: bool = False,
    strict: bool = False,
    sample: Literal["decisive", "random"] | None = None,
    against: Player | None = None,
    games: int = 0,
    faults: str | os.PathLike[str] | None = None,
    batched: bool = False,
    batch_size: int = 1024,
    to_move: Sides = "x",
    time_limit: float | None = None,
    zero_based: bool = False,
    layout: Layout | None = None,
    book: bool = False,
    reply: Reply = "move",
) -> Grade:
    return _solver(game, _first_of(positions)).judge(
        player,
        positions=positions,
        from_ply=from_ply,
        seed=seed,
        weak=weak,
        strict=strict,
        sample=sample,
        against=against,
        games=games,
        faults=faults,
        batched=batched,
        batch_size=batch_size,
        to_move=to_move,
        time_limit=time_limit,
        zero_based=zero_based,
        layout=layout,
        book=book,
        reply=reply,
    )
