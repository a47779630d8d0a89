"""Boards as arrays. No number is rounded or wrapped, and no shape is guessed."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import InputError

Cells = NDArray[np.int8]
Layout = Literal[
    "cells", "moves", "planes-first", "planes-last", "openspiel", "openspiel-egocentric"
]
X, O = 1, 2  # noqa: E741


def as_array(values: ArrayLike, what: str) -> NDArray[np.generic]:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise InputError(f"{what} do not make an array: {error}") from error


def surplus_of_x(rows: Cells) -> NDArray[np.intp]:
    return np.asarray((rows == X).sum(axis=1) - (rows == O).sum(axis=1))


def doubles_of(array: NDArray[np.generic]) -> bytes:
    """Nothing for an array that is not of numbers, which the reader refuses by its kind."""
    return array.astype(np.float64).tobytes() if array.dtype.kind in "biuf" else b""


def read_boards(
    boards: ArrayLike, start: _core.Board, to_move: ArrayLike, layout: Layout | None
) -> tuple[Cells, Cells]:
    """Rows of 0, X and O, and for each the side to move if its counts are equal."""
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise InputError(
            "the boards differ in shape; lists of moves need layout='moves'"
        ) from error
    cells = math.prod(start.size())
    if array.shape == (0,):
        array, layout = np.zeros((0, cells), np.int8), None
    reader = _core.BatchReader(start, array.shape, array.dtype.kind, layout)
    # A part at a time, since doubles take eight times the memory of a typical array.
    parts = (array[first : first + 4096] for first in range(0, len(array), 4096))
    stones = b"".join(reader.read(doubles_of(part)) for part in parts)
    rows = np.frombuffer(stones, np.int8).reshape(-1, cells)
    sides = read_sides(to_move, rows)
    if reader.tells_side() and (wrong := (sides == O) & (surplus_of_x(rows) == 0)).any():
        raise InputError(
            f"board {wrong.argmax()}: planes with equal counts say which is the mover's, and that "
            "is read as X; leave out to_move"
        )
    return rows, sides


def read_sides(to_move: ArrayLike, rows: Cells) -> Cells:
    """One side is for the boards with equal counts. A side for each must fit every board."""
    named = as_array(to_move, "the sides to move")
    if named.shape not in ((), (len(rows),)):
        raise InputError(
            f"to_move has the shape {named.shape}, and must be one side or {len(rows)}"
        )
    marks = {"x": X, "X": X, 1: X, "o": O, "O": O, 2: O, -1: O}
    sides = np.zeros(named.shape, np.int8)
    for mark, side in marks.items():
        if named.dtype.kind in ("UO" if isinstance(mark, str) else "iufO"):
            sides[named == mark] = side
    if not sides.all():
        place = f"[{sides.argmin()}]" if sides.ndim else ""
        raise InputError(f"to_move{place} is not 'x' or 1, nor 'o', 2 or -1")
    if sides.ndim and (wrong := surplus_of_x(rows) == np.where(sides == X, 1, -1)).any():
        raise InputError(f"board {wrong.argmax()}: to_move names the side that has more stones")
    return np.broadcast_to(sides, len(rows))
