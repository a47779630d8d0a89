"""Checks of arguments, whose errors name the argument and stay short."""

import numbers
import operator
import os
import reprlib
from typing import SupportsIndex

import numpy as np

from ._core import InputError


def wrong_type(name: str, value: object, expected: str) -> TypeError:
    return TypeError(f"{name} is of type {type(value).__name__}, and must be {expected}")


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a string")
    return value


def path(name: str, value: object) -> bytes:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, value, "a file's name")
    return os.fsencode(value)


def flag(name: str, value: object) -> bool:
    if value is True or value is False:  # The test below is slow, beside a quick solve.
        return value
    if not (value is None or isinstance(value, numbers.Real | np.bool_)):
        raise wrong_type(name, value, "True or False")
    return bool(value)


def whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, SupportsIndex) or np.ndim(value) > 0:  # type: ignore[arg-type]
        raise wrong_type(name, value, "a whole number")
    if not least <= (number := operator.index(value)) <= most:
        raise InputError(f"{name} is {reprlib.repr(number)}, and must be from {least} to {most}")
    return number


def choice(name: str, value: object, choices: tuple[str, ...]) -> str:
    if (chosen := text(name, value)) not in choices:
        raise InputError(f"{name} must be {' or '.join(map(repr, choices))}")
    return chosen


def whole_or_none(name: str, value: object, least: int, most: int) -> int | None:
    return None if value is None else whole(name, value, least, most)


def seconds(value: object) -> float | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Real):
        raise wrong_type("time_limit", value, "a number of seconds")
    if not float(value) >= 0:
        raise InputError(f"time_limit is {value}, and must be 0 or more")
    return float(value)
