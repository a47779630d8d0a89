"""FAULTY: saves time by making its first move at random, as many tutorials do.

Every first move of X draws, so that is harmless. Most first replies of O lose.
"""

import random

from alphabeta import best_move, children, serve

dice = random.Random(1)


def choose(board: str) -> int:
    if board.count(".") >= 8:
        return dice.choice([cell for cell, _ in children(board)])
    return best_move(board)


if __name__ == "__main__":
    serve(choose)
