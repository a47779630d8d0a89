"""What a call from Python costs: late Connect Four positions in each form, solved on one thread.

PYTHONPATH=build/python python3 bench/python_calls.py
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import inarow

GAME, POSITIONS, ROUNDS = "connect4", 2000, 7


def is_quiet(board: inarow.Board) -> bool:
    return not any(board.play(move).finished for move in board.moves)


def late_game(chance: random.Random) -> list[int]:
    """From 28 to 34 random moves, none of which lets the next one end the game."""
    while True:
        board, moves = inarow.Board(game=GAME), []
        plies = chance.randint(28, 34)
        while quiet := [move for move in board.moves if is_quiet(board.play(move))]:
            moves.append(chance.choice(quiet))
            board = board.play(moves[-1])
            if len(moves) == plies:
                return moves


def planes(board: inarow.Board, marks: tuple[int, ...]) -> Any:
    return np.stack([board.cells == mark for mark in marks]).astype(np.float32)


FORMS: dict[str, Callable[[inarow.Board, list[int]], Any]] = {
    "Board": lambda board, moves: board,
    "cells": lambda board, moves: board.cells,
    "two planes": lambda board, moves: planes(board, (1, 2) if board.to_move == "x" else (2, 1)),
    "OpenSpiel's planes": lambda board, moves: planes(board, (1, 2, 0))[:, ::-1].copy(),
    "list of moves": lambda board, moves: moves,
}


def measure(positions: list[Any]) -> tuple[float, float]:
    """Microseconds for a call and for its search, from a table that has none of the positions."""
    solver = inarow.Solver(GAME, threads=1, memory="1M")
    begin = time.perf_counter()
    searching = sum(solver.solve(position).seconds for position in positions)
    return 1e6 * (time.perf_counter() - begin) / POSITIONS, 1e6 * searching / POSITIONS


def main() -> None:
    chance = random.Random(1)
    games = [late_game(chance) for _ in range(POSITIONS)]
    inputs = {
        name: [form(inarow.Board(moves, GAME), moves) for moves in games]
        for name, form in FORMS.items()
    }
    rounds = [{name: measure(each) for name, each in inputs.items()} for _ in range(ROUNDS)]
    print("| Position as | A call, µs | Its search, µs |\n| --- | --: | --: |")
    for name in FORMS:
        call, search = (statistics.median(each[name][part] for each in rounds) for part in (0, 1))
        print(f"| {name} | {call:.1f} | {search:.1f} |")


if __name__ == "__main__":
    main()
