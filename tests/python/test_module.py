import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pytest

import inarow

TOO_HARD = "10x7,k=4,gravity"


def test_solves_text_cells_and_boards_alike():
    cells = [[0, 0, 0], [2, 1, 0], [0, 0, 0]]
    signed = np.array([0, 0, 0, -1, 1, 0, 0, 0, 0], float)
    marks = [[None] * 3, ["O", "X", None], [None] * 3]
    for position in (
        "b2 a2",
        str(cells),
        "---/OX-/---",
        cells,
        marks,
        signed,
        inarow.Board().play(4).play("a2"),
    ):
        solution = inarow.solve(position)
        assert (solution.result, solution.score, solution.plies, solution.best) == ("win", 2, 5, 0)
    weak = inarow.solve("b2 a2", weak=True)
    assert (weak.score, weak.plies) == (1, None)


def test_numbers_moves_from_zero():
    board = inarow.Board("1413112", "connect4")
    scores = {move: value.score for move, value in inarow.analyze(board).moves.items()}
    assert scores == dict(enumerate([-3, 2, 4, 5, 0, 4, 0]))
    assert inarow.best_move(board) == 3
    assert board.move_name(3) == "4"
    assert board.play(3) == board.play("4") == inarow.Board("03020013", "connect4", zero_based=True)


def test_a_board_knows_the_state_of_the_game():
    board = inarow.Board("xxx/oo./...")
    assert (board.finished, board.winner, board.to_move, board.moves) == (True, "x", "o", [])
    assert inarow.Board("a1:2", "qubic").cells[1, 3, 0] == 1
    begun_by_o = inarow.Board("xo./.../...", to_move="o")
    assert pickle.loads(pickle.dumps(begun_by_o)) == begun_by_o != inarow.Board("xo./.../...")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inarow.solve("b2 b2"), "b2 is taken"),
        (lambda: inarow.solve("40", "connect4"), "zero_based"),
        (lambda: inarow.solve(game="chess"), "unknown game"),
        (lambda: inarow.solve([3.0, 3, 4], "connect4"), "shape"),
        (lambda: inarow.solve(np.zeros((7, 6)), "connect4"), "shape"),
        (lambda: inarow.solve([257] + [0] * 8), "cell 0 is 257"),
        (lambda: inarow.solve([0.5] + [0] * 8), "cell 0 is 0.5"),
        (lambda: inarow.solve([1, 2, -1, 1] + [0] * 5), "cell 1 is 2"),
        (lambda: inarow.solve(inarow.Board(), "qubic"), "another game"),
        (lambda: inarow.solve(time_limit=float("nan")), "time_limit"),
        (lambda: inarow.best_move("xxx/oo./..."), "over"),
        (lambda: inarow.Board().play(9), "from 0 to 8"),
        (lambda: inarow.Board("111111", "connect4").play(0), "full"),
        (lambda: inarow.solve_batch([[0] * 9, [1] * 9]), "board 1: impossible counts"),
        (lambda: inarow.judge(min, from_ply=9), "last unfinished position"),
        (lambda: inarow.Solver(threads=0), "threads"),
        (lambda: inarow.Solver(memory="lots"), "size"),
        (lambda: inarow.Solver(algorithm="guess"), "guess"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(inarow.InputError, match=cause):
        call()


def test_a_time_limit_gives_bounds_and_no_score():
    solution = inarow.solve(game=TOO_HARD, time_limit=0.01)
    assert (solution.score, solution.result, solution.best) == (None, "unknown", None)
    assert solution.lower < solution.upper
    with pytest.raises(inarow.LimitError):
        inarow.best_move(game=TOO_HARD, time_limit=0.01)


@pytest.mark.parametrize(
    "search",
    [
        lambda: inarow.solve(game=TOO_HARD),
        lambda: inarow.Solver("scorefour", threads=1).analyze(),
        lambda: inarow.Solver("scorefour", threads=8).solve(),
        lambda: inarow.Solver("8x8,k=5", threads=8).solve(),
        lambda: inarow.Solver("7x7,k=4,misere", threads=1).solve(),
        lambda: inarow.Solver("7x7,k=4,misere", threads=8).solve(),
        lambda: inarow.best_move(game=TOO_HARD, level=20),
        lambda: inarow.solve_batch(np.zeros((5000, 70)), TOO_HARD),
        lambda: inarow.judge(lambda board: 0, TOO_HARD, positions=100, from_ply=0),
    ],
)
def test_another_thread_runs_during_a_search_and_can_interrupt_it(search):
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        search()
    assert inarow.solve("1,2,1,2,1,2", TOO_HARD).score == 32


def draw_scores(count):
    return inarow.solve_batch(np.zeros((count, 9))).tolist()


def test_a_forked_process_can_search():
    assert draw_scores(50) == [0] * 50
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(draw_scores, (50,)).get(60) == [0] * 50


def test_judges_no_ply_before_the_first_that_is_named():
    plies = []

    def player(board):
        plies.append(np.count_nonzero(board.cells))
        return board.moves[0]

    inarow.judge(player, "connect4", from_ply=30)
    assert len(plies) == 200 and min(plies) == 30


def test_judges_a_function():
    perfect = inarow.judge(inarow.best_move)
    assert (perfect.passed, perfect.exhaustive, perfect.optimal) == (True, True, 4520)
    naive = inarow.judge(lambda board: board.moves[0])
    assert naive.blunders > 0
    moves = inarow.analyze(naive.counterexample, weak=True).moves
    assert moves[min(moves)].score < max(value.score for value in moves.values())
    assert inarow.judge(lambda board: None, positions=10).illegal == 10
    with pytest.raises(ZeroDivisionError):
        inarow.judge(lambda board: 1 // 0)


def test_a_win_of_unknown_length_keeps_its_move():
    solver = inarow.Solver("8x7,k=4,gravity", threads=1, memory="64M")
    position = "4,2,5,3,2,4,5,5,2"
    assert solver.solve(position, weak=True).result == "win"
    solution = solver.solve(position, time_limit=0.5)
    assert (solution.result, solution.best, solution.proved_move) == ("win", None, 3)
    assert solver.best_move(position, time_limit=0.5) == 3


def test_a_win_in_gomoku_says_how_it_comes():
    solution = inarow.solve("h8 a1 i8 a3 j8 a5", "gomoku,exact", weak=True, line=True)
    assert solution.forced_win == inarow.ForcedWin("VCF", 3, solution.line)
    assert len(solution.line) == 3
