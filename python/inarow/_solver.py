"""A solver for one game."""

import json
import numbers
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core, _judge
from ._answers import Grade, Review, ReviewedMove, Solution, Value
from ._board import Board, Positions, Sides, read_positions
from ._core import InputError, LimitError

Position = Board | str | ArrayLike
Player = Callable[[Any], Any]
"""From a Board to a move; or if batched, from an array of boards to moves or probabilities."""

_FOLDER = str(Path(__file__).parent)
"""Where the opening book is."""

# A solver's threads do not survive a fork. A child of a process that has had a solver therefore
# searches on one thread, and never uses or frees the solvers that it inherits.
_process_with_threads: int | None = None
_inherited: list[_core.Solver] = []


class Solver:
    """It keeps its tables from one position to the next, and threads may share it.

    `threads` is by default the cores that the process may use. `memory` is in bytes or such as
    "64M". `store` is a file of proved results. `without` names techniques to switch off, such as
    ["follow_up", "mirror"]. No search holds the GIL, and Ctrl-C ends one.
    """

    def __init__(
        self,
        game: str = "tictactoe",
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        algorithm: str = "best",
        without: str | Sequence[str] = (),
        store: str | os.PathLike[str] = "",
    ) -> None:
        threads = _checks.whole_or_none("threads", threads, 1, 1024)
        size = "" if memory is None else str(memory)
        self._start = Board(game=game)
        self._options = _checks.text("algorithm", algorithm), threads or 0, size
        names = [without] if isinstance(without, str) else without
        self._without = ",".join(_checks.text("without", name) for name in names)
        self._store = os.fspath(store)
        self._open()

    def _open(self) -> None:
        global _process_with_threads
        self._process = os.getpid()
        _process_with_threads = _process_with_threads or self._process
        algorithm, threads, memory = self._options
        threads = threads if self._process == _process_with_threads else 1
        self._opened = _core.Solver(
            self.game, algorithm, threads, memory, self._without, self._store
        )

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
        """Past the time limit, a move that is proved to keep a win or a draw, if not the quickest.

        Raises InputError if the game is over, and LimitError if there is no such move in time.
        """
        board = self._board(position)
        if board.finished:
            raise InputError("the game is already over")
        solution = self.solve(board, weak=weak, time_limit=time_limit)
        move = solution.proved_move if solution.best is None else solution.best
        if move is None or solution.result == "unknown":
            raise LimitError(f"no move was proved best within {time_limit} s")
        return move

    def solve_batch(
        self,
        boards: Positions,
        *,
        weak: bool = False,
        to_move: Sides = "x",
        time_limit: float | None = None,
        zero_based: bool = False,
    ) -> NDArray[np.int8]:
        """The score of each position, on all threads, or UNSOLVED past its `time_limit`.

        `boards` is an array of boards or of planes, or a list of strings or of Boards. `to_move` is
        one side, for those with equal counts, or a side for each.
        """
        positions = read_positions(boards, self._start, to_move, zero_based)
        return self._ask_batch(positions, False, weak, time_limit)

    def analyze_batch(
        self,
        boards: Positions,
        *,
        weak: bool = False,
        to_move: Sides = "x",
        time_limit: float | None = None,
        zero_based: bool = False,
    ) -> NDArray[np.int8]:
        """The same, with a row for each position: the score of each move, ILLEGAL or UNSOLVED."""
        positions = read_positions(boards, self._start, to_move, zero_based)
        scores = self._ask_batch(positions, True, weak, time_limit)
        return scores.reshape(-1, self._start._native.actions())

    def judge(
        self,
        player: Player,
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
    ) -> Grade:
        """Grades a function's moves on every position of a small game, or else on a sample.

        `positions` is the sample's size, or your own, as for `solve_batch`. `against` is a second
        function to compare with, `games` a number to play against best play, and `faults` a file
        to write. If `batched`, both functions get an array of up to `batch_size` boards, and return
        a move for each, or a row of probabilities, whose likeliest legal move is played.
        """
        seed = _checks.whole("seed", seed, 0, 10**9)
        games = _checks.whole("games", games, 0, 10**5)
        size = _checks.whole("batch_size", batch_size, 1, 10**9)
        players = [player] if against is None else [player, against]
        if not all(map(callable, players)):
            raise TypeError("player and against must be functions")
        is_batched = _checks.flag("batched", batched)
        asks = [
            _judge.in_batches(each, self._start, size) if is_batched else _judge.one_at_a_time(each)
            for each in players
        ]
        chosen: tuple[bool | None, int | None, int | None] | _core.Boards
        if positions is None or isinstance(positions, numbers.Number):
            if sample is not None and _checks.text("sample", sample) not in ("decisive", "random"):
                raise InputError("sample must be 'decisive' or 'random'")
            chosen = (
                None if sample is None else sample == "decisive",
                _checks.whole_or_none("positions", positions, 1, 10**6),
                _checks.whole_or_none("from_ply", from_ply, 0, 256),
            )
        elif sample is None and from_ply is None:
            chosen = read_positions(positions, self._start, to_move, zero_based)
        else:
            raise InputError("sample and from_ply do not apply to positions of your own")
        graded = _core.judge(
            self._native,
            asks,
            chosen,
            games,
            seed,
            _checks.flag("weak", weak),
            _checks.flag("strict", strict),
            _checks.seconds(time_limit),
            None if faults is None else os.fspath(faults),
            _FOLDER,
        )
        return _judge.read_grade(graded, self._start, weak)

    def review(
        self, position: str, *, time_limit: float | None = None, zero_based: bool = False
    ) -> Review:
        """Each move of a game that is written as moves, and whether it kept the result.

        `time_limit` is for each position, and is by default 2 s.
        """
        data, report = self._native.review(
            _checks.text("position", position),
            _checks.flag("zero_based", zero_based),
            _checks.seconds(time_limit),
            _FOLDER,
        )
        reply = json.loads(data)
        return Review([ReviewedMove(**each) for each in reply["moves"]], reply["result"], report)

    def _board(self, position: Position) -> Board:
        return position if isinstance(position, Board) else Board(position, self.game)

    def _ask(
        self, position: Position, every_move: bool, weak: bool, time_limit: float | None
    ) -> Solution:
        board = self._board(position)._native
        lower, upper, best, moves, nodes, seconds, proved = self._native.solve(
            board, every_move, _checks.flag("weak", weak), _checks.seconds(time_limit)
        )
        plies = board.plies_to_end(lower) if lower == upper and not weak else None
        values = {move: Value(least, most) for move, least, most in sorted(moves)}
        return Solution(lower, upper, plies, best, values, nodes, seconds, proved)

    def _ask_batch(
        self, boards: _core.Boards, every_move: bool, weak: bool, time_limit: float | None
    ) -> NDArray[np.int8]:
        scores = self._native.solve_batch(
            boards, every_move, _checks.flag("weak", weak), _checks.seconds(time_limit)
        )
        return np.frombuffer(scores, np.int8).copy()
