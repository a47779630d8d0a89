"""An exact solver for k-in-a-row games.

Each function here is the method of that name on a `Solver` with the default options. The solvers
of the last two games are kept, with their tables.
"""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Grade, Solution, Value
from ._board import Board, Side
from ._core import InputError, LimitError
from ._solver import Player, Position, Solver

__all__ = [
    "ILLEGAL",
    "VECTORS",
    "Board",
    "Grade",
    "InputError",
    "LimitError",
    "Solution",
    "Solver",
    "Value",
    "analyze",
    "analyze_batch",
    "best_move",
    "judge",
    "solve",
    "solve_batch",
]

__version__ = _core.version

ILLEGAL = _core.illegal
"""In an array of moves' scores, it stands for a move that cannot be played."""

VECTORS = _core.vectors
"""The vector instructions that the search uses on this machine."""

_kept_solver = functools.lru_cache(maxsize=2)(Solver)


def _solver(game: str | None, position: Position = "start") -> Solver:
    return _kept_solver(game or (position.game if isinstance(position, Board) else "tictactoe"))


def solve(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
) -> Solution:
    return _solver(game, position).solve(position, weak=weak, time_limit=time_limit)


def analyze(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
) -> Solution:
    return _solver(game, position).analyze(position, weak=weak, time_limit=time_limit)


def best_move(
    position: Position = "start",
    game: str | None = None,
    *,
    weak: bool = False,
    time_limit: float | None = None,
) -> int:
    return _solver(game, position).best_move(position, weak=weak, time_limit=time_limit)


def solve_batch(
    boards: ArrayLike, game: str = "tictactoe", *, weak: bool = False, to_move: Side = "x"
) -> NDArray[np.int8]:
    return _solver(game).solve_batch(boards, weak=weak, to_move=to_move)


def analyze_batch(
    boards: ArrayLike, game: str = "tictactoe", *, weak: bool = False, to_move: Side = "x"
) -> NDArray[np.int8]:
    return _solver(game).analyze_batch(boards, weak=weak, to_move=to_move)


def judge(
    player: Player,
    game: str = "tictactoe",
    *,
    positions: int | None = None,
    from_ply: int | None = None,
    seed: int = 1,
    weak: bool = False,
    strict: bool = False,
) -> Grade:
    return _solver(game).judge(
        player, positions=positions, from_ply=from_ply, seed=seed, weak=weak, strict=strict
    )
