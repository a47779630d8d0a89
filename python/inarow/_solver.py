"""A solver for one game."""

import functools
import json
import numbers
import os
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core, _judge
from ._answers import ForcedWin, Grade, Proof, Review, ReviewedMove, Solution, Value
from ._arrays import Layout
from ._board import Board, Positions, Sides, read_positions
from ._core import InputError, LimitError
from ._judge import Player

Position = Board | str | ArrayLike
Level = Literal["perfect"] | int
Reply = Literal["move", "score", "value"]

_FOLDER = str(Path(__file__).parent)
"""Where the opening book is."""

# A solver's threads do not survive a fork. A child of a process that has had a solver therefore
# searches on one thread, and never uses or frees the solvers that it inherits.
_process_with_threads: int | None = None
_inherited: list[_core.Solver | None] = []


class Solver:
    """It keeps its tables from one position to the next, and threads may share it.

    `threads` is by default the cores that the process may use. `memory` is in bytes or such as
    "64M". `store` is a file of proved results. `without` names techniques to switch off, such as
    ["follow_up", "mirror"]. No search holds the GIL, and Ctrl-C ends one.

    With `book`, a call takes the first six plies of Connect Four from the opening book.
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
        self._opened_with_book: _core.Solver | None = None

    @property
    def _native(self) -> _core.Solver:
        if self._process != os.getpid():
            _inherited.extend([self._opened, self._opened_with_book])
            self._open()
        return self._opened

    def _native_for(self, book: bool, board: Board | None = None) -> _core.Solver:
        """The book has a solver of its own, so that no call without it is helped by it."""
        native = self._native
        if not _checks.flag("book", book) or (board and board._native.stones() > _core.book_plies):
            return native
        self._opened_with_book = self._opened_with_book or native.with_book(_FOLDER)
        return self._opened_with_book or native

    @property
    def game(self) -> str:
        return self._start.game

    def save(self) -> None:
        """Writes to the store what it does not hold yet, as also happens when the solver ends."""
        self._native.save()

    def solve(
        self,
        position: Position = "start",
        *,
        weak: bool = False,
        time_limit: float | None = None,
        line: bool = False,
        book: bool = False,
    ) -> Solution:
        """The score and the best move. A weak score is only 1, 0 or -1, and usually quicker.

        With `line`, also the moves of best play to the end: the principal variation.
        """
        return self._ask(position, False, weak, _checks.flag("line", line), time_limit, book)

    def analyze(
        self,
        position: Position = "start",
        *,
        weak: bool = False,
        time_limit: float | None = None,
        book: bool = False,
    ) -> Solution:
        """The same, with the value of every move."""
        return self._ask(position, True, weak, False, time_limit, book)

    def best_move(
        self,
        position: Position = "start",
        *,
        weak: bool = False,
        time_limit: float | None = None,
        level: Level | None = None,
        seed: int | None = None,
        book: bool = True,
    ) -> int:
        """The first of the best moves; or with a `level` or a `seed`, an opponent's move.

        `level` is "perfect", or how many plies a weaker one looks ahead. Either chooses among equal
        moves by `seed`, and without one at random.

        Past the time limit, a move that is proved to keep a win or a draw, if not the quickest.
        Raises InputError if the game is over, and LimitError if there is no such move in time.
        """
        board = self._board(position)
        if level is not None or seed is not None:
            return self._opponents_move(board, weak, time_limit, level, seed, book)
        if board.finished:
            raise InputError("the game is already over")
        solution = self.solve(board, weak=weak, time_limit=time_limit, book=book)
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
        layout: Layout | None = None,
        book: bool = False,
    ) -> NDArray[np.int8]:
        """The score of each position, on all threads, or UNSOLVED past its `time_limit`.

        `boards` is an array of boards or of planes, or a list of strings or of Boards. `to_move` is
        one side, for those with equal counts, or a side for each.
        """
        positions = read_positions(boards, self._start, to_move, zero_based, layout)
        return self._ask_batch(positions, False, weak, time_limit, book)

    def analyze_batch(
        self,
        boards: Positions,
        *,
        weak: bool = False,
        to_move: Sides = "x",
        time_limit: float | None = None,
        zero_based: bool = False,
        layout: Layout | None = None,
        book: bool = False,
    ) -> NDArray[np.int8]:
        """The same, with a row for each position: the score of each move, ILLEGAL or UNSOLVED."""
        positions = read_positions(boards, self._start, to_move, zero_based, layout)
        scores = self._ask_batch(positions, True, weak, time_limit, book)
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
        layout: Layout | None = None,
        book: bool = False,
        reply: Reply = "move",
    ) -> Grade:
        """Grades a function's moves on every position of a small game, or else on a sample.

        `positions` is the sample's size, or your own, as for `solve_batch`. `against` is a second
        function to compare with, `games` a number to play against best play, and `faults` a file
        to write. If `batched`, both functions get an array of up to `batch_size` boards, and return
        a move for each, or a row of probabilities, whose likeliest legal move is played.

        With `reply="value"` they give a number from -1 to 1 for the side to move, and with "score"
        its score.
        """
        replies = _checks.choice("reply", reply, ("move", "score", "value"))
        is_weak = _checks.flag("weak", weak) or replies == "value"
        seed = _checks.whole("seed", seed, 0, 10**9)
        games = _checks.whole("games", games, 0, 10**5)
        if games > 0 and replies != "move":
            raise InputError(f"games need a function that gives moves, and reply is {replies!r}")
        size = _checks.whole("batch_size", batch_size, 1, 10**9)
        players = [player] if against is None else [player, against]
        if not all(map(callable, players)):
            raise TypeError("player and against must be functions")
        is_batched = _checks.flag("batched", batched)
        asks = [
            _judge.in_batches(each, self._start, size, replies)
            if is_batched
            else _judge.one_at_a_time(each, self.game, replies)
            for each in players
        ]
        chosen: tuple[bool | None, int | None, int | None] | _core.Boards
        if positions is None or isinstance(positions, numbers.Number):
            chosen = (
                None
                if sample is None
                else _checks.choice("sample", sample, ("decisive", "random")) == "decisive",
                _checks.whole_or_none("positions", positions, 1, 10**6),
                _checks.whole_or_none("from_ply", from_ply, 0, 400),
            )
        elif sample is None and from_ply is None:
            chosen = read_positions(positions, self._start, to_move, zero_based, layout)
        else:
            raise InputError("sample and from_ply do not apply to positions of your own")
        graded = _core.judge(
            self._native_for(book),
            self._native_for(book=games > 0),
            asks,
            replies,
            chosen,
            games,
            seed,
            is_weak,
            _checks.flag("strict", strict),
            _checks.seconds(time_limit),
            None if faults is None else _checks.path("faults", faults),
        )
        return _judge.read_grade(graded, self._start, is_weak, replies)

    def review(
        self,
        position: str | ArrayLike,
        *,
        time_limit: float | None = None,
        zero_based: bool = False,
    ) -> Review:
        """Each move of a game, and whether it kept the result.

        The game is text, or a list of moves from 0; the moves of the review are then numbers too.
        `time_limit` is for each position, and is by default 2 s.
        """
        is_text = isinstance(position, str)
        if isinstance(position, Board):
            raise TypeError("a review needs the moves of a game, which a Board does not keep")
        if not isinstance(position, str):
            Board(position, self.game, layout="moves")  # It names a bad move by its index.
            position, zero_based = str(np.asarray(position).tolist()), True
        data, report = self._native_for(book=True).review(
            position, _checks.flag("zero_based", zero_based), _checks.seconds(time_limit)
        )
        reply = json.loads(data)
        if not is_text:
            for each in reply["moves"]:
                each.update({key: self._number_of(each[key]) for key in ("move", "best")})
        return Review([ReviewedMove(**each) for each in reply["moves"]], reply["result"], report)

    def prove(
        self,
        position: Position = "start",
        *,
        output: str | os.PathLike[str],
        time_limit: float | None = None,
    ) -> Proof:
        """Writes a proof of the position's result, or past the time limit raises LimitError."""
        board = self._board(position)._native
        seconds = _checks.seconds(time_limit)
        data, report = _core.prove(self._native, board, _checks.path("output", output), seconds)
        return Proof(**json.loads(data), report=report)

    def _board(self, position: Position) -> Board:
        return position if isinstance(position, Board) else Board(position, self._start._game)

    def _number_of(self, name: str | None) -> int | None:
        """Of a move's name in a text that counts from 0: a column's number, or a cell's name."""
        if name is None:
            return None
        return int(name) if name.isdigit() else self._cell_names.index(name)

    @functools.cached_property
    def _cell_names(self) -> list[str]:
        return [self._start.move_name(cell) for cell in range(self._start._native.actions())]

    def _ask(
        self,
        position: Position,
        every_move: bool,
        weak: bool,
        wants_line: bool,
        time_limit: float | None,
        book: bool,
    ) -> Solution:
        board = self._board(position)
        native = self._native_for(book, board)
        lower, upper, plies, best, moves, nodes, seconds, proved, line, win = native.solve(
            board._native,
            every_move,
            _checks.flag("weak", weak),
            wants_line,
            _checks.seconds(time_limit),
        )
        values = {move: Value(least, most) for move, least, most in sorted(moves)} if moves else {}
        forced_win = ForcedWin(*win) if win else None
        return Solution(lower, upper, plies, best, values, nodes, seconds, proved, line, forced_win)

    def _ask_batch(
        self,
        boards: _core.Boards,
        every_move: bool,
        weak: bool,
        time_limit: float | None,
        book: bool,
    ) -> NDArray[np.int8]:
        scores = self._native_for(book).solve_batch(
            boards, every_move, _checks.flag("weak", weak), _checks.seconds(time_limit)
        )
        return np.frombuffer(scores, np.int8).copy()

    def _opponents_move(
        self,
        board: Board,
        weak: bool,
        time_limit: float | None,
        level: Level | None,
        seed: int | None,
        book: bool,
    ) -> int:
        if isinstance(level, str) and level != "perfect":
            raise InputError("level must be 'perfect', or a whole number of plies to look ahead")
        return self._native_for(book, board).opponents_move(
            board._native,
            None if isinstance(level, str) else _checks.whole_or_none("level", level, 1, 400),
            # The caller's own stream of random numbers is left alone.
            random.SystemRandom().getrandbits(63)
            if seed is None
            else _checks.whole("seed", seed, 0, 2**64 - 1),
            _checks.flag("weak", weak),
            _checks.seconds(time_limit),
        )
