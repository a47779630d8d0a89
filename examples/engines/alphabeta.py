"""Perfect tic-tac-toe. It reads a board a line, such as `x.o/.x./...`, and prints a cell, 1-9."""

import sys
from collections.abc import Callable, Iterator
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
INFINITY = 100

Search = Callable[[str, int, int], int]


def children(board: str) -> Iterator[tuple[int, str]]:
    mover = "x" if board.count("x") <= board.count("o") else "o"
    for cell in range(9):
        if board[cell] == ".":
            yield cell, board[:cell] + mover + board[cell + 1 :]


@cache
def final_score(board: str) -> int | None:
    """For the side to move, who has lost if there is a line. An earlier loss is worse."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return -1 - board.count(".")
    return None if "." in board else 0


def best_child(board: str, alpha: int, beta: int, search: Search) -> tuple[int, int]:
    """The best score and its cell. A score outside the window is only a bound."""
    best, best_cell = -INFINITY, 0
    for cell, child in children(board):
        score = -search(child, -beta, -max(alpha, best))
        if score > best:
            best, best_cell = score, cell
        if best >= beta:
            break
    return best, best_cell


def alphabeta(board: str, alpha: int, beta: int) -> int:
    score = final_score(board)
    return best_child(board, alpha, beta, alphabeta)[0] if score is None else score


def best_move(board: str) -> int:
    return best_child(board, -INFINITY, INFINITY, alphabeta)[1]


def serve(choose: Callable[[str], int]) -> None:
    for line in sys.stdin:
        print(choose(line.strip().replace("/", "")) + 1, flush=True)


if __name__ == "__main__":
    serve(best_move)
