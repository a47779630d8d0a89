"""Putting positions to a function, and reading its grade."""

import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Comparison, Games, Grade, ValueErrors
from ._arrays import as_array
from ._board import Board
from ._core import InputError

Player = Callable[[Any], Any]
"""From a Board to a reply; or if batched, from an array of boards to a reply for each."""
Arrays = dict[str, NDArray[Any]]
Answer = tuple[int | None, str, str]
Ask = Callable[[_core.Asked], None]
"""It gives an engine's replies to all the positions that are asked."""


def one_at_a_time(player: Player, game: str, reply: str) -> Ask:
    def ask(asked: _core.Asked) -> None:
        for index in range(asked.size()):
            board = Board._wrap(asked.board(index), game)
            begin = time.perf_counter()
            given = player(board)
            seconds = time.perf_counter() - begin
            if reply != "move":
                asked.answer_numbers(_read_numbers(given, 1, reply), reply == "value", seconds)
                continue
            if np.iterable(given) and not isinstance(given, str):
                legal = np.isin(np.arange(board._native.actions()), board.moves)[None]
                _answer_moves(asked, _as_batch_of_one(given), legal, board.shape, seconds)
                continue
            try:
                board.play(given)
                answer: Answer = board._number(given), str(given), ""
            except (InputError, TypeError) as error:
                answer = None, str(given), str(error)
            asked.answer([answer], b"", seconds)

    return ask


def in_batches(player: Player, start: Board, batch_size: int, reply: str) -> Ask:
    actions = start._native.actions()

    def ask(asked: _core.Asked) -> None:
        every_board = np.frombuffer(asked.cells(), np.int8).reshape(-1, *start.shape)
        every_legal = np.frombuffer(asked.legal(), np.bool_).reshape(-1, actions)
        for first in range(0, len(every_board), batch_size):
            boards = every_board[first : first + batch_size]
            begin = time.perf_counter()
            replies = player(boards.copy())
            seconds = (time.perf_counter() - begin) / len(boards)
            if reply != "move":
                numbers = _read_numbers(replies, len(boards), reply)
                asked.answer_numbers(numbers, reply == "value", seconds)
                continue
            legal = every_legal[first : first + batch_size]
            _answer_moves(asked, replies, legal, start.shape, seconds)

    return ask


def _as_batch_of_one(reply: Any) -> NDArray[np.generic]:
    """A move in an array, or probabilities, with an axis for the batch or without."""
    array = as_array(reply, "the parts of the function's reply")
    return (
        array.reshape(1) if array.size == 1 and array.dtype.kind in "iu" else array.reshape(1, -1)
    )


def _answer_moves(
    asked: _core.Asked,
    replies: ArrayLike,
    legal: NDArray[np.bool_],
    shape: tuple[int, ...],
    seconds: float,
) -> None:
    moves, policies = _read_replies(replies, legal, shape)
    answers: list[Answer] = [
        (move, str(move), "")
        if 0 <= move < legal.shape[1] and legal[row, move]
        else (None, str(move), "it is not a legal move")
        for row, move in enumerate(moves)
    ]
    asked.answer(answers, policies, seconds)


def _read_numbers(replies: ArrayLike, count: int, reply: str) -> list[float]:
    """A network's last axis of one is welcome."""
    if replies is None:
        raise InputError("the function gave None; expected is one number for each board")
    array = as_array(replies, "the function's replies")
    if array.size != count or array.squeeze().ndim > 1 or array.dtype.kind not in "iuf":
        raise InputError(
            f"the function gave {array.dtype} of shape {array.shape}; expected "
            f"{'is one number' if count == 1 else f'are {count} numbers'}, with no policy"
        )
    numbers = array.astype(np.float64).ravel()
    if reply == "value":
        # A float32 that stands for 1 may be a little over it.
        is_right, rule = np.abs(numbers) <= 1 + 1e-6, "a value is from -1 to 1"
    else:
        is_right = (np.abs(numbers) < 10**9) & (numbers == np.round(numbers))
        rule = "a score is a whole number of at most 9 digits; or give reply='value'"
    if not is_right.all():
        raise InputError(f"the function gave {numbers[is_right.argmin()]}, and {rule}")
    return [float(number) for number in numbers]


def _read_replies(
    replies: ArrayLike, legal: NDArray[np.bool_], shape: tuple[int, ...]
) -> tuple[list[int], bytes]:
    """The moves, and the probabilities if there are any."""
    if isinstance(replies, tuple) and len(replies) == 2 and np.ndim(replies[0]) > 1:
        raise InputError("the function gave two arrays; return the policy without the value")
    array = as_array(replies, "the function's replies")
    count, actions = legal.shape
    if array.shape == (count,) and array.dtype.kind in "iu":
        return array.tolist(), b""
    is_policy = array.shape in (legal.shape, (count, *shape)) and array.size == legal.size
    if not is_policy or array.dtype.kind not in "biuf":
        raise InputError(
            f"the function gave {array.dtype} of shape {array.shape}; expected are {count} whole "
            f"numbers, or probabilities of shape {legal.shape}"
        )
    policy = array.reshape(count, actions).astype(np.float64)
    totals = policy.sum(axis=1)
    if (is_wrong := ~((policy >= 0).all(axis=1) & (totals > 0) & np.isfinite(totals))).any():
        raise InputError(
            f"row {is_wrong.argmax()} of the function's probabilities has a negative or NaN, or "
            "sums to 0; logits need a softmax"
        )
    moves = np.where(legal, policy, -1).argmax(axis=1)
    return moves.tolist(), (policy / totals[:, None]).astype(np.float32).tobytes()


def read_grade(
    graded: tuple[str, str, _core.Boards, bytes, list[int], list[float]],
    start: Board,
    weak: bool,
    reply: str,
) -> Grade:
    data, report, boards, move_scores, scores, replies = graded
    details = json.loads(data)

    def board_of(fault: dict[str, Any] | None) -> Board | None:
        return Board(fault["position"], start.game, to_move=fault["to_move"]) if fault else None

    if unsolved := details["unsolved"]:
        report += (
            f"\nThe time limit left {unsolved:,} of the positions unsolved, and so ungraded.\n"
        )
    comparison, games = details.get("comparison"), details.get("games")
    if comparison:
        comparison = Comparison(**comparison | {"earliest": board_of(comparison["earliest"])})
    earliest = details["counterexample"] or (games and games["earliest"])
    if games:
        let_go = {each["ply"]: each["games"] for each in games["let_go"]}
        games = Games(games["played"], games["results_kept"], let_go)
    faults = _fault_positions(boards, scores, start, weak)
    if reply == "move":
        faults |= _fault_moves(move_scores, replies, start, weak)
    else:
        faults = _worst_first(faults, np.array(replies), weak)
    same = ("positions", "optimal", "slower", "blunders", "illegal", "exhaustive", "unsolved")
    return Grade(
        **{name: details[name] for name in same},
        counterexample=board_of(earliest),
        report=report,
        probability_of_best=details.get("probability_of_best"),
        comparison=comparison,
        games=games,
        faults=faults,
        details=details,
        values=_value_errors(details["values"]) if "values" in details else None,
    )


def _value_errors(errors: dict[str, Any]) -> ValueErrors:
    same = ("positions", "right_results", "mean_squared_error", "mean_absolute_error")
    by_ply = {each["ply"]: _value_errors(each) for each in errors.get("per_ply", [])}
    return ValueErrors(**{name: errors[name] for name in same}, by_ply=by_ply)


def _fault_positions(boards: _core.Boards, scores: list[int], start: Board, weak: bool) -> Arrays:
    score = np.array(scores, np.int8)
    arrays = {
        "boards": np.frombuffer(boards.cells(), np.int8).reshape(-1, *start.shape).copy(),
        "to_move": np.frombuffer(boards.sides(), np.int8).copy(),
        "value": np.sign(score),
    }
    return arrays if weak else arrays | {"score": score}


def _fault_moves(scores: bytes, played: list[float], start: Board, weak: bool) -> Arrays:
    move_scores = np.frombuffer(scores, np.int8).reshape(-1, start._native.actions()).copy()
    return {
        "best": move_scores == move_scores.max(axis=1, keepdims=True),
        "legal": move_scores != _core.illegal,
        "played": np.array(played, np.int16),
        "move_values" if weak else "move_scores": move_scores,
    }


def _worst_first(faults: Arrays, predicted: NDArray[np.float64], weak: bool) -> Arrays:
    order = np.argsort(-np.abs(predicted - faults["value" if weak else "score"]), kind="stable")
    return {name: array[order] for name, array in (faults | {"predicted": predicted}).items()}
