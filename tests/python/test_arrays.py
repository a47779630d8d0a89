"""Lists of moves and OpenSpiel's observations, and the arrays that could mean two positions."""

import random

import numpy as np
import pytest

import inarow


def games(game, count=12):
    """Every position of some seeded random games, with its moves."""
    chance = random.Random(1)
    for _ in range(count):
        board, moves = inarow.Board(game=game), []
        yield board, []
        while not board.finished:
            moves.append(chance.choice(board.moves))
            board = board.play(moves[-1])
            yield board, list(moves)


def planes(cells, order):
    return np.stack([cells == mark for mark in order]).astype(np.float32)


OBSERVATIONS = {
    "connect4": lambda board: planes(board.cells[::-1], (1, 2, 0)),
    "5x4,k=3,gravity": lambda board: planes(board.cells[::-1], (1, 2, 0)),
    "tictactoe": lambda board: planes(board.cells, (0, 2, 1)),
    "5x4,k=4": lambda board: planes(board.cells, (0, 2, 1)),
    "gomoku": lambda board: np.concatenate(
        [planes(board.cells, (1, 2)), np.full((1, 15, 15), board.to_move == "x")]
    ),
}


def test_openspiels_own_examples():
    """State 2 of its playthroughs of connect_four and tic_tac_toe, as it prints their planes."""
    x, o, empty = "1" + "0" * 41, "01" + "0" * 40, "00" + "1" * 40
    assert inarow.Board(list(map(float, x + o + empty)), "connect4") == inarow.Board(
        "12", "connect4"
    )
    empty, o, x = "111011110", "000100000", "000000001"
    assert inarow.Board(list(map(float, empty + o + x))) == inarow.Board(".../o../..x")


@pytest.mark.parametrize("game", OBSERVATIONS)
def test_observations_and_lists_of_moves(game):
    for board, moves in games(game, 2 if game == "gomoku" else 12):
        seen = OBSERVATIONS[game](board)
        for position in (
            seen,
            seen.ravel().tolist(),
            seen.reshape(3, -1),
            moves,
            np.array(moves, np.uint8),
        ):
            assert inarow.Board(position, game) == board


def test_an_egocentric_observation_is_named():
    for board, _ in games("connect4"):
        order = (2, 1, 0) if board.to_move == "x" else (1, 2, 0)
        assert (
            inarow.Board(
                planes(board.cells[::-1], order), "connect4", layout="openspiel-egocentric"
            )
            == board
        )


def test_batches_take_them_too():
    game = "5x4,k=3,gravity"
    boards, moves = zip(*games(game), strict=True)
    seen = np.array([OBSERVATIONS[game](board) for board in boards])
    expected = inarow.solve_batch(boards, game)
    assert (inarow.solve_batch(seen, game) == expected).all()
    assert (inarow.solve_batch(seen.reshape(len(seen), -1), game) == expected).all()
    assert (inarow.solve_batch(moves, game, layout="moves") == expected).all()


def test_layout_settles_what_could_be_either():
    with pytest.raises(inarow.InputError, match="layout='cells' or layout='moves'"):
        inarow.Board([1, 0, 2], "3x1,k=3")
    assert str(inarow.Board([1, 0, 2], "3x1,k=3", layout="cells")) == "x.o"
    assert str(inarow.Board([1, 0, 2], "3x1,k=3", layout="moves")) == "oxx"
    cube = np.zeros((2, 2, 2))
    cube[0, 1, 0] = 1
    with pytest.raises(inarow.InputError, match="layout='planes-first'"):
        inarow.Board(cube, "2x2,k=2")
    assert str(inarow.Board(cube, "2x2,k=2", layout="planes-first")) == "../x."
    assert str(inarow.Board(cube, "2x2,k=2", layout="planes-last")) == ".x/.."


AFTER_ONE = inarow.Board([3], "connect4").cells


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inarow.Board([3, 7], "connect4"), "index 1: there is no move 7"),
        (lambda: inarow.Board([-1], "connect4"), "no move -1"),
        (lambda: inarow.Board([2**40]), "no move"),
        (lambda: inarow.Board([4, 4]), "index 1: b2 is taken"),
        (lambda: inarow.Board([0, 3, 1, 4, 2, 5]), "already over"),
        (lambda: inarow.Board([4], to_move="x"), "o is to move"),
        (lambda: inarow.Board([True, False]), "shape"),
        (lambda: inarow.Board(np.zeros(9, complex)), "numbers"),
        (lambda: inarow.Board([4], layout="list"), "layout is not one of"),
        (lambda: inarow.Board([4], layout="cells"), "cannot have the layout"),
        (lambda: inarow.Board("b2", layout="moves"), "is text"),
        (lambda: inarow.solve_batch(np.zeros((6, 7), int), "connect4"), "layout='moves'"),
        (lambda: inarow.solve_batch([[3], [9]], "connect4", layout="moves"), "board 1: "),
        (lambda: inarow.solve_batch([[2, 1] + [0] * 7, [-1, 1] + [0] * 7]), "board 1, cell 0"),
        (lambda: inarow.Board(planes(AFTER_ONE, (1, 2, 0)), "connect4"), "floats"),
        (lambda: inarow.Board(planes(AFTER_ONE[::-1], (0, 2, 1)), "connect4"), "X, O and empty"),
        (lambda: inarow.Board(planes(AFTER_ONE[::-1], (2, 1, 0)), "connect4"), "egocentric"),
        (lambda: inarow.Board(planes(AFTER_ONE[::-1], (1, 2, 2)), "connect4"), "exactly one"),
        (lambda: inarow.Board(np.full((3, 3, 3), 1 / 3)), "only 0 and 1"),
    ],
)
def test_a_wrong_array_is_refused(call, cause):
    with pytest.raises(inarow.InputError, match=cause):
        call()
