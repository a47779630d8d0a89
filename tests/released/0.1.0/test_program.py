"""Uses all that 0.1.0's Python package calls public. It is never edited to suit a later release."""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import inarow

FILES = Path(__file__).parent / "files"


def test_boards():
    board = inarow.Board(position="03", game="connect4", to_move="x", zero_based=True)
    assert (board.game, board.shape, board.to_move) == ("connect4", (6, 7), "x")
    assert (board.moves, board.finished, board.winner) == (list(range(7)), False, None)
    assert board.cells[5].tolist() == [1, 0, 0, 2, 0, 0, 0]
    assert board.play(3) == board.play("4") == inarow.Board(board.play(move=3).cells, "connect4")
    assert (board.move_name(3), str(board)[-7:]) == ("4", "x..o...")
    assert "1 2 3 4 5 6 7" in board.drawing()
    assert len({board, eval(repr(board), {"Board": inarow.Board})}) == 1
    assert pickle.loads((FILES / "board.pickle").read_bytes()) == board


def test_functions():
    solution = inarow.solve(position="b2 a2", game="tictactoe", weak=False, time_limit=600)
    assert isinstance(solution, inarow.Solution)
    assert (solution.result, solution.score, solution.plies, solution.best) == ("win", 2, 5, 0)
    assert (solution.lower, solution.upper, solution.moves) == (2, 2, {})
    assert solution.nodes > 0 and solution.seconds >= 0
    assert inarow.analyze([0, 0, 0, -1, 1, 0, 0, 0, 0], weak=True).moves[5] == inarow.Value(0, 0)
    assert inarow.best_move("434343", "connect4", weak=False, time_limit=None) == 3
    assert inarow.solve_batch(boards=np.zeros((2, 3, 3)), weak=True, to_move="o").tolist() == [0, 0]
    assert inarow.analyze_batch([[0, 0, 0, 0, 1, 0, 0, 0, 0]])[0, 3:5].tolist() == [-2, -128]
    assert inarow.ILLEGAL == -128 and inarow.VECTORS and inarow.__version__


def test_grades():
    grade = inarow.judge(lambda board: board.moves[0])
    assert isinstance(grade, inarow.Grade) and grade.exhaustive and not grade.passed
    assert grade.positions == 4520 == grade.optimal + grade.slower + grade.blunders + grade.illegal
    assert grade.counterexample.to_move == "o" and str(grade) == grade.report
    options = {"positions": 5, "from_ply": 2, "seed": 2, "weak": True, "strict": True}
    assert inarow.judge(player=inarow.best_move, game="tictactoe", **options).optimal == 5


def test_solvers(tmp_path):
    game, store = "7x4,k=4,gravity", shutil.copy(FILES / "resumable.store", tmp_path)
    solver = inarow.Solver(game=game, threads=2, memory="8M", algorithm="best", store=store)
    assert (solver.game, solver.solve().score, solver.solve().nodes) == (game, 0, 1)
    assert solver.best_move() == 3 and solver.analyze("1212123").moves[1].result == "win"
    assert solver.solve_batch(np.zeros((1, 4, 7))).tolist() == [0]
    assert solver.analyze_batch(np.zeros((0, 28))).shape == (0, 7)
    assert solver.judge(solver.best_move, positions=2, from_ply=10).passed
    solver.save()


def test_errors():
    assert issubclass(inarow.InputError, ValueError)
    with pytest.raises(inarow.InputError):
        inarow.solve("b2 b2")
    with pytest.raises(inarow.LimitError):
        inarow.Solver("connect4", memory=2**60)


def test_its_export_has_the_same_labels():
    data = np.load(FILES / "export.npz")
    assert (inarow.analyze_batch(data["boards"], str(data["game"])) == data["move_scores"]).all()
