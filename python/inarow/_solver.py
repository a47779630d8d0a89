"""A solver for one game."""

import json
import os
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Grade, Solution, Value
from ._board import Board, Side, cell_rows
from ._core import InputError, LimitError

Position = Board | str | ArrayLike
Player = Callable[[Board], int | str]

# A solver's threads do not survive a fork. A child of a process that has had a solver therefore
# searches on one thread, and never uses or frees the solvers that it inherits.
_process_with_threads: int | None = None
_inherited: list[_core.Solver] = []


def _check_range(name: str, number: int | None, least: int, most: int) -> None:
    if number is not None and not least <= number <= most:
        raise InputError(f"{name} is {number}, and must be from {least} to {most}")


class Solver:
    """It keeps its tables from one position to the next, and threads may share it.

    `threads` is by default the cores that the process may use. `memory` is in bytes or such as
    "64M". `store` is a file of proved results. No search holds the GIL, and Ctrl-C ends one.
    """

    def __init__(
        self,
        game: str = "tictactoe",
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        algorithm: str = "best",
        store: str | os.PathLike[str] = "",
    ) -> None:
        _check_range("threads", threads, 1, 1024)
        self._start = Board(game=game)
        self._options = algorithm, threads or 0, "" if memory is None else str(memory)
        self._store = os.fspath(store)
        self._open()

    def _open(self) -> None:
        global _process_with_threads
        self._process = os.getpid()
        _process_with_threads = _process_with_threads or self._process
        algorithm, threads, memory = self._options
        threads = threads if self._process == _process_with_threads else 1
        self._opened = _core.Solver(self.game, algorithm, threads, memory, self._store)

    @property
    def _native(self) -> _core.Solver:
        if self._process != os.getpid():
            _inherited.append(self._opened)
            self._open()
        return self._opened

    @property
    def game(self) -> str:
        return self._start.game

    def save(self) -> None:
        """Writes to the store what it does not hold yet, as also happens when the solver ends."""
        self._native.save()

    def solve(
        self, position: Position = "start", *, weak: bool = False, time_limit: float | None = None
    ) -> Solution:
        """The score and the best move. A weak score is only 1, 0 or -1, and usually quicker."""
        return self._ask(position, False, weak, time_limit)

    def analyze(
        self, position: Position = "start", *, weak: bool = False, time_limit: float | None = None
    ) -> Solution:
        """The same, with the value of every move."""
        return self._ask(position, True, weak, time_limit)

    def best_move(
        self, position: Position = "start", *, weak: bool = False, time_limit: float | None = None
    ) -> int:
        """Raises InputError if the game is over, and LimitError past the time limit."""
        board = self._board(position)
        if board.finished:
            raise InputError("the game is already over")
        best = self.solve(board, weak=weak, time_limit=time_limit).best
        if best is None:
            raise LimitError(f"no move was proved best within {time_limit} s")
        return best

    def solve_batch(
        self, boards: ArrayLike, *, weak: bool = False, to_move: Side = "x"
    ) -> NDArray[np.int8]:
        """The score of each board, on all threads. `to_move` is for those with equal counts."""
        return self._ask_batch(boards, False, weak, to_move)

    def analyze_batch(
        self, boards: ArrayLike, *, weak: bool = False, to_move: Side = "x"
    ) -> NDArray[np.int8]:
        """A row for each board, with the score of each move, or ILLEGAL."""
        scores = self._ask_batch(boards, True, weak, to_move)
        return scores.reshape(-1, self._start._native.actions())

    def judge(
        self,
        player: Player,
        *,
        positions: int | None = None,
        from_ply: int | None = None,
        seed: int = 1,
        weak: bool = False,
        strict: bool = False,
    ) -> Grade:
        """Grades a function's moves on every position of a small game, or else on a sample."""
        _check_range("positions", positions, 1, 10**6)
        _check_range("from_ply", from_ply, 0, 128)
        _check_range("seed", seed, 0, 10**9)

        def choose(native: _core.Board) -> tuple[int | None, str, str]:
            board = Board._wrap(native)
            move = player(board)
            try:
                board.play(move)
            except (InputError, TypeError) as error:
                return None, str(move), str(error)
            return board._number(move), str(move), ""

        data, report, exhaustive = self._native.judge(
            choose, positions, from_ply, seed, weak, strict
        )
        grades = json.loads(data)
        fault = grades["counterexample"]
        counts = {
            name: grades[name] for name in ("positions", "optimal", "slower", "blunders", "illegal")
        }
        counterexample = Board(fault["position"], self.game) if fault else None
        return Grade(**counts, exhaustive=exhaustive, counterexample=counterexample, report=report)

    def _board(self, position: Position) -> Board:
        return position if isinstance(position, Board) else Board(position, self.game)

    def _ask(
        self, position: Position, every_move: bool, weak: bool, time_limit: float | None
    ) -> Solution:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"time_limit is {time_limit}, and must be 0 or more")
        board = self._board(position)._native
        lower, upper, best, moves, nodes, seconds = self._native.solve(
            board, every_move, weak, time_limit
        )
        plies = board.plies_to_end(lower) if lower == upper and not weak else None
        values = {move: Value(least, most) for move, least, most in sorted(moves)}
        return Solution(lower, upper, plies, best, values, nodes, seconds)

    def _ask_batch(
        self, boards: ArrayLike, every_move: bool, weak: bool, to_move: Side
    ) -> NDArray[np.int8]:
        cells = cell_rows(boards, self._start.shape, many=True).tobytes()
        scores = self._native.solve_batch(cells, every_move, weak, to_move)
        return np.frombuffer(scores, np.int8).copy()
