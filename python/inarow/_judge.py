"""Putting positions to a function, and reading its grade."""

import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Comparison, Games, Grade
from ._arrays import Cells, as_array
from ._board import Board
from ._core import InputError

Player = Callable[[Board], int | str]
BatchPlayer = Callable[[Cells], ArrayLike]
Answer = tuple[int | None, str, str]
Ask = Callable[[_core.Asked], None]
"""It gives an engine's replies to all the positions that are asked."""


def one_at_a_time(player: Player) -> Ask:
    def ask(asked: _core.Asked) -> None:
        for index in range(asked.size()):
            board = Board._wrap(asked.board(index))
            begin = time.perf_counter()
            move = player(board)
            seconds = time.perf_counter() - begin
            try:
                board.play(move)
                answer: Answer = board._number(move), str(move), ""
            except (InputError, TypeError) as error:
                answer = None, str(move), str(error)
            asked.answer([answer], b"", seconds)

    return ask


def in_batches(player: BatchPlayer, start: Board, batch_size: int) -> Ask:
    actions = start._native.actions()

    def ask(asked: _core.Asked) -> None:
        every_board = np.frombuffer(asked.cells(), np.int8).reshape(-1, *start.shape)
        every_legal = np.frombuffer(asked.legal(), np.bool_).reshape(-1, actions)
        for first in range(0, len(every_board), batch_size):
            boards = every_board[first : first + batch_size]
            begin = time.perf_counter()
            replies = player(boards.copy())
            seconds = (time.perf_counter() - begin) / len(boards)
            legal = every_legal[first : first + batch_size]
            moves, policies = _read_replies(replies, legal, start.shape)
            answers: list[Answer] = [
                (move, str(move), "")
                if 0 <= move < actions and legal[row, move]
                else (None, str(move), "it is not a legal move")
                for row, move in enumerate(moves)
            ]
            asked.answer(answers, policies, seconds)

    return ask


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
    graded: tuple[str, str, _core.Boards, bytes, list[int]], start: Board, weak: bool
) -> Grade:
    data, report, boards, scores, played = graded
    details = json.loads(data)

    def board_of(fault: dict[str, Any] | None) -> Board | None:
        return Board(fault["position"], start.game, to_move=fault["to_move"]) if fault else None

    comparison, games = details.get("comparison"), details.get("games")
    if comparison:
        comparison = Comparison(**comparison | {"earliest": board_of(comparison["earliest"])})
    earliest = details["counterexample"] or (games and games["earliest"])
    if games:
        let_go = {each["ply"]: each["games"] for each in games["let_go"]}
        games = Games(games["played"], games["results_kept"], let_go)
    same = ("positions", "optimal", "slower", "blunders", "illegal", "exhaustive", "unsolved")
    return Grade(
        **{name: details[name] for name in same},
        counterexample=board_of(earliest),
        report=report,
        probability_of_best=details.get("probability_of_best"),
        comparison=comparison,
        games=games,
        faults=_fault_arrays(boards, scores, played, start, weak),
        details=details,
    )


def _fault_arrays(
    boards: _core.Boards, scores: bytes, played: list[int], start: Board, weak: bool
) -> dict[str, NDArray[Any]]:
    move_scores = np.frombuffer(scores, np.int8).reshape(-1, start._native.actions()).copy()
    score = move_scores.max(axis=1)
    arrays = {
        "boards": np.frombuffer(boards.cells(), np.int8).reshape(-1, *start.shape).copy(),
        "to_move": np.frombuffer(boards.sides(), np.int8).copy(),
        "value": np.sign(score),
        "best": move_scores == score[:, None],
        "legal": move_scores != _core.illegal,
        "played": np.array(played, np.int16),
    }
    return arrays | (
        {"move_values": move_scores} if weak else {"score": score, "move_scores": move_scores}
    )
