"""Trains a small network on exported tic-tac-toe, plays a game with it, and grades it.

inarow export --test-fraction 0.2 --output tictactoe.npz
python3 examples/train.py tictactoe.npz
"""

import argparse

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPRegressor

import inarow


def features(boards: NDArray[np.int8], to_move: NDArray[np.int8]) -> NDArray[np.float64]:
    """The mover's stones and then the other side's, since the labels are the mover's too."""
    cells = boards.reshape(len(boards), -1)
    is_movers = cells == to_move[:, None]
    return np.hstack([is_movers, (cells != 0) & ~is_movers]).astype(np.float64)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train, play and grade a small network.")
    parser.add_argument("data", help="an .npz file from inarow export --test-fraction")
    data = np.load(parser.parse_args().data)
    inputs, values, is_test = features(data["boards"], data["to_move"]), data["value"], data["test"]

    model = MLPRegressor(hidden_layer_sizes=(64, 64), learning_rate_init=0.01, random_state=0)
    model.fit(inputs[~is_test], values[~is_test])
    guesses = model.predict(inputs[is_test]).round().clip(-1, 1)
    print(f"Right about {np.mean(guesses == values[is_test]):.0%} of the unseen positions.\n")

    def choose(board: inarow.Board) -> int:
        """The move that leaves the opponent the worst prospects."""
        boards = np.array([board.play(move).cells for move in board.moves])
        opponent = np.full(len(boards), 2 if board.to_move == "x" else 1, np.int8)
        return board.moves[int(model.predict(features(boards, opponent)).argmin())]

    board = inarow.Board(game=str(data["game"]))
    while not board.finished:
        board = board.play(choose(board) if board.to_move == "x" else inarow.best_move(board))
    ending = f"{board.winner.upper()} wins" if board.winner else "A draw"
    print(f"The network as X against perfect play:\n\n{board.drawing()}\n{ending}.\n")
    print(inarow.judge(choose, board.game, weak=True))


if __name__ == "__main__":
    main()
