"""Positions, and arrays of them."""

from __future__ import annotations

import math
import operator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import InputError

Side = Literal["x", "o"]
_MARKS = ".xo"


def cell_rows(boards: ArrayLike, shape: tuple[int, ...], *, many: bool) -> NDArray[np.int8]:
    """Boards as rows of 0, 1 and 2. No number is rounded or wrapped, and no shape is guessed."""
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise InputError(f"the cells do not make an array: {error}") from error
    cells = math.prod(shape)
    if many and array.shape == (0,):
        return np.zeros((0, cells), np.int8)
    if array.shape[int(many) :] not in (shape, (cells,)):
        each = "each board" if many else "a board"
        raise InputError(f"the shape is {array.shape}, and {each} is {shape} or ({cells},)")
    if array.dtype.kind not in "iuf":
        raise InputError(f"the cells are of type {array.dtype}, and numbers are expected")
    rows = array.reshape(-1, cells)
    is_wrong = (rows != 0) & (rows != 1) & (rows != (-1 if (rows < 0).any() else 2))
    if is_wrong.any():
        row, cell = np.argwhere(is_wrong)[0]
        place = f"board {row}, cell {cell}" if many else f"cell {cell}"
        raise InputError(
            f"{place} is {rows[row, cell]}; a cell is 0, 1 for X, and either 2 or -1 for O"
        )
    return np.where(rows < 0, 2, rows).astype(np.int8)


class Board:
    """A legal position, which never changes.

    `position` is text, as on the command line, or cells from the top left: 0 for an empty one, 1
    for X, and 2 or -1 for O. `to_move` settles a board with equal counts.
    """

    def __init__(
        self,
        position: str | ArrayLike = "start",
        game: str = "tictactoe",
        *,
        to_move: Side | None = None,
        zero_based: bool = False,
    ) -> None:
        if not isinstance(position, str):
            row = cell_rows(position, Board(game=game).shape, many=False)[0]
            position = "".join(_MARKS[cell] for cell in row)
        self._native = _core.Board(game, position, zero_based, to_move)

    @classmethod
    def _wrap(cls, native: _core.Board) -> Board:
        board = cls.__new__(cls)
        board._native = native
        return board

    @property
    def game(self) -> str:
        return self._native.game()

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns, after layers if there are several."""
        size = self._native.size()
        return size if size[0] > 1 else size[1:]

    @property
    def cells(self) -> NDArray[np.int8]:
        """A new array of 0, 1 for X and 2 for O, with the top row first."""
        numbers = [_MARKS.index(mark) for mark in str(self) if mark in _MARKS]
        return np.array(numbers, np.int8).reshape(self.shape)

    @property
    def to_move(self) -> Side:
        return self._native.to_move()

    @property
    def moves(self) -> list[int]:
        """The legal moves, from 0: columns with gravity on a flat board, and otherwise cells."""
        return sorted(self._native.moves())

    @property
    def finished(self) -> bool:
        return not self._native.moves()

    @property
    def winner(self) -> Side | None:
        return self._native.winner()

    def play(self, move: int | str) -> Board:
        """The position after a move, given by its number from 0 or by its name."""
        return Board._wrap(self._native.after(self._number(move)))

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
