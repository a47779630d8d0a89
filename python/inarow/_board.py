"""Positions."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core
from ._arrays import Layout, as_array, doubles_of, read_boards, read_sides
from ._core import InputError

Side = Literal["x", "o"]


@functools.lru_cache(maxsize=64)
def _start_of(game: str) -> tuple[_core.Board, str]:
    """The empty board, and the game's usual name."""
    start = _core.Board(game, "start", False, None)
    return start, start.game()


class Board:
    """A legal position, which never changes.

    `position` is text, as on the command line; a list of moves from 0; cells from the top left,
    with 0 for an empty one, 1 for X, and 2 or -1 for O; two planes, the mover's first; or
    OpenSpiel's observation. `to_move` settles a board with equal counts, and `layout` an array that
    could mean two positions.
    """

    def __init__(
        self,
        position: str | ArrayLike = "start",
        game: str = "tictactoe",
        *,
        to_move: Side | None = None,
        zero_based: bool = False,
        layout: Layout | None = None,
    ) -> None:
        start, self._game = _start_of(_checks.text("game", game))
        side = None if to_move is None else _checks.text("to_move", to_move)
        if not isinstance(position, str):
            array = as_array(position, "the cells")
            if array.ndim == 0 and array.dtype.kind != "U":
                raise _checks.wrong_type("position", position, "text, a list or an array")
            if array.dtype.kind not in "UO":
                self._native = _read_array(array, start, side, layout)
                return
            position = str(array.tolist())
        if layout is not None:
            raise InputError("layout is for arrays of numbers, and this position is text")
        self._native = _core.Board(game, position, _checks.flag("zero_based", zero_based), side)

    @classmethod
    def _wrap(cls, native: _core.Board, game: str) -> Board:
        board = cls.__new__(cls)
        board._native, board._game = native, game
        return board

    @property
    def game(self) -> str:
        return self._game

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns, after layers if there are several."""
        size = self._native.size()
        return size if size[0] > 1 else size[1:]

    @property
    def cells(self) -> NDArray[np.int8]:
        """A new array of 0, 1 for X and 2 for O, with the top row first."""
        return np.frombuffer(self._native.cells(), np.int8).reshape(self.shape).copy()

    @property
    def to_move(self) -> Side:
        return self._native.to_move()

    @property
    def moves(self) -> list[int]:
        """The legal moves, from 0: columns with gravity on a flat board, and otherwise cells."""
        return sorted(self._native.moves())

    @property
    def finished(self) -> bool:
        return self._native.finished()

    @property
    def winner(self) -> Side | None:
        return self._native.winner()

    def play(self, move: int | str) -> Board:
        """The position after a move, given by its number from 0 or by its name."""
        return Board._wrap(self._native.after(self._number(move)), self._game)

    def move_name(self, move: int) -> str:
        """As the command line prints it: a cell such as `b2`, or a column from 1."""
        return self._native.move_name(self._number(move))

    def drawing(self) -> str:
        return self._native.drawing()

    def _number(self, move: int | str) -> int:
        if isinstance(move, str):
            return self._native.parse_move(move)
        number = operator.index(move)
        if isinstance(move, bool) or abs(number) >= 2**31:
            raise InputError(f"there is no move {move}")
        return number

    def __str__(self) -> str:
        return self._native.word()

    def __repr__(self) -> str:
        return f"Board({str(self)!r}, {self.game!r}, to_move={self.to_move!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __getstate__(self) -> tuple[str, str, str]:
        return self.game, str(self), self.to_move

    def __setstate__(self, state: tuple[str, str, str]) -> None:
        self._native = _core.Board(state[0], state[1], False, state[2])
        self._game = self._native.game()


def _read_array(
    array: NDArray[np.generic], start: _core.Board, side: str | None, layout: Layout | None
) -> _core.Board:
    named = None if layout is None else _checks.text("layout", layout)
    return start.read_array(doubles_of(array), array.shape, array.dtype.kind, named, side)


Positions = ArrayLike | Sequence[Board]
Sides = Side | ArrayLike


def read_positions(
    positions: Positions, start: Board, to_move: Sides, zero_based: bool, layout: Layout | None
) -> _core.Boards:
    """An array of boards or of planes, or a list of strings, of Boards or of lists of moves."""
    if isinstance(positions, str | Board):
        raise TypeError("a list of positions is expected, and not one position or a file's name")
    if not isinstance(positions, Sequence) and np.ndim(positions) == 0:
        raise _checks.wrong_type("the batch", positions, "a list or an array")
    if layout is not None and _checks.text("layout", layout) == "moves":
        items: list[Any] = list(positions)  # type: ignore[arg-type]
    elif (named_items := _texts_or_boards(positions)) is not None:
        items = named_items
    else:
        rows, sides = read_boards(positions, start._native, to_move, layout)  # type: ignore[arg-type]
        return _core.Boards(rows.tobytes(), sides.tobytes())

    game, is_each = start.game, np.ndim(to_move) > 0
    named = read_sides(to_move, np.zeros((len(items), 0), np.int8))
    boards = []
    for index, item in enumerate(items):
        side: Side = "x" if named[index] == 1 else "o"
        try:
            board = (
                item
                if isinstance(item, Board)
                else Board(item, game, zero_based=zero_based, layout=layout)
            )
            if board.game != game:
                raise InputError(f"it is of another game, {board.game}, and `game` is {game}")
            if board.to_move != side and isinstance(item, str) and _is_even_board(item, board):
                board = Board(item, game, to_move=side)
            if board.to_move != side and is_each:
                raise InputError(f"{board.to_move} is to move, but to_move says {side}")
        except InputError as error:
            raise InputError(f"board {index}: {error}") from None
        boards.append(board._native)
    return _core.Boards(boards)


def _texts_or_boards(positions: Positions) -> list[str | Board] | None:
    is_list = isinstance(positions, Sequence)
    if not is_list and np.asarray(positions).dtype.kind not in "UO":
        return None
    items = list(positions if is_list else np.atleast_1d(positions))  # type: ignore[arg-type]
    is_named = [isinstance(item, str | Board) for item in items]
    if any(is_named) and not all(is_named):
        raise InputError(f"board {is_named.index(False)} is not a string or a Board, as others are")
    return items if any(is_named) else None  # type: ignore[return-value]


def _is_even_board(text: str, board: Board) -> bool:
    """Moves say whose turn it is, and so do unequal counts."""
    return not any(mark.isdigit() for mark in text) and np.count_nonzero(board.cells) % 2 == 0
