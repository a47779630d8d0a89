"""The forms that a batch may take, and judging functions of whole batches."""

import subprocess

import numpy as np
import pytest

import inarow

GAME = "5x4,k=4,gravity"
MOVES = ["start", "3", "33", "3324", "15151"]
BOARDS = [inarow.Board(moves, GAME) for moves in MOVES]
CELLS = np.array([board.cells for board in BOARDS])
MOVERS = np.array([1, 2, 1, 1, 2])
PLANES = np.stack([side[:, None, None] == CELLS for side in (MOVERS, 3 - MOVERS)], axis=1)


@pytest.mark.parametrize(
    "positions",
    [
        MOVES,
        np.array(MOVES),
        BOARDS,
        [str(board) for board in BOARDS],
        PLANES,
        np.moveaxis(PLANES, 1, -1).astype(np.float32),
        np.stack([CELLS == 1, CELLS == 2], axis=1),
    ],
)
def test_every_form_gives_the_same_scores(positions):
    expected = inarow.analyze_batch(CELLS, GAME)
    assert (inarow.analyze_batch(positions, GAME) == expected).all()
    assert (inarow.solve_batch(positions, GAME, to_move=MOVERS) == expected.max(axis=1)).all()


def test_each_board_may_have_its_own_side_to_move():
    cells = [[1, 1, 0, 0, 0, 0, 2, 0, 2], [1, 1, 0, 2, 0, 0, 0, 2, 0]] * 2
    texts = ["xx./.../o.o", "xx./o../.o."] * 2
    pairs = zip(cells, "xxoo", strict=True)
    expected = [inarow.solve(inarow.Board(each, to_move=side)).score for each, side in pairs]
    assert expected[1] != expected[3]
    for sides in (list("xxoo"), [1, 1, 2, 2], np.array([1.0, 1, -1, -1])):
        assert inarow.solve_batch(cells, to_move=sides).tolist() == expected
        assert inarow.solve_batch(texts, to_move=sides).tolist() == expected
    assert inarow.solve_batch(["40"], zero_based=True) == inarow.solve_batch(["51"])


def test_a_time_limit_marks_the_unsolved():
    hard, positions = "10x7,k=4,gravity", ["start", "1,2,1,2,1,2"]
    assert inarow.solve_batch(positions, hard, time_limit=0.02).tolist() == [inarow.UNSOLVED, 32]
    assert (inarow.analyze_batch(["start"], hard, time_limit=0.02) == inarow.UNSOLVED).all()
    grade = inarow.judge(lambda board: 0, hard, positions=["start"], time_limit=0.02)
    assert (grade.positions, grade.unsolved, grade.passed) == (0, 1, False)
    assert "left 1 of the positions unsolved" in str(grade)


MANY = np.zeros((5000, 9))


def judge_batches(reply):
    return inarow.judge(reply, batched=True, positions=MANY)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inarow.solve_batch(MANY, to_move=np.ones(4999)), "to_move has the shape"),
        (lambda: inarow.solve_batch(MANY, to_move=np.zeros(5000)), r"to_move\[0\]"),
        (lambda: inarow.solve_batch(MANY, to_move=object()), "to_move is not"),
        (lambda: inarow.solve_batch(MANY, weak="yes"), "weak is of type str"),
        (lambda: inarow.solve_batch(MANY, time_limit=MANY), "time_limit is of type"),
        (lambda: inarow.solve_batch(MANY, MANY), "game is of type"),
        (lambda: inarow.solve_batch(CELLS, GAME, to_move=[1] * 5), "board 1: to_move"),
        (lambda: inarow.solve_batch(MOVES, GAME, to_move=[1] * 5), "board 1: o is to move"),
        (lambda: inarow.solve_batch(PLANES, GAME, to_move="o"), "the mover's"),
        (lambda: inarow.solve_batch(np.ones((1, 2, 3, 3))), "no cell is in both"),
        (lambda: inarow.solve_batch(np.zeros((1, 2, 2, 2)), "2x2,k=2"), "first or last"),
        (lambda: inarow.solve_batch(["b2", "b2 b2"]), "board 1: .*taken"),
        (lambda: inarow.solve_batch(["b2", 5]), "board 1 is not a string"),
        (lambda: inarow.solve_batch("b2"), "a list"),
        (lambda: inarow.solve_batch(BOARDS, "tictactoe"), "another game"),
        (lambda: inarow.Board(None), "position is of type NoneType"),
        (lambda: inarow.Board({1, 2}), "position is of type set"),
        (lambda: inarow.Board(4453, "connect4"), "position is of type int"),
        (lambda: inarow.solve_batch(each for each in MOVES), "batch is of type generator"),
        (lambda: inarow.solve_batch([[4, 0], [0]]), "layout='moves'"),
        (lambda: inarow.Board("[3,3,4]", "connect4"), "give a list"),
        (lambda: inarow.judge(min, faults=8), "faults is of type int"),
        (lambda: inarow.judge(lambda board: (4, 0.5)), "of shape"),
        (lambda: inarow.Board(to_move=MANY), "to_move is of type"),
        (lambda: inarow.judge(min, seed=MANY), "seed is of type"),
        (lambda: inarow.judge(min, positions=2.5), "positions is of type"),
        (lambda: inarow.judge(min, positions=MANY, from_ply=1), "of your own"),
        (lambda: inarow.judge(min, sample="hard"), "sample must be"),
        (lambda: inarow.judge(MANY), "must be functions"),
        (lambda: judge_batches(lambda boards: [0]), "of shape"),
        (lambda: judge_batches(lambda boards: boards - 1.0), "softmax"),
    ],
)
def test_a_wrong_argument_gets_a_short_error(call, cause):
    with pytest.raises((inarow.InputError, TypeError), match=cause) as error:
        call()
    assert len(str(error.value)) < 200


def perfect(boards):
    return inarow.analyze_batch(boards, GAME).argmax(axis=1)


def uniform(boards):
    return np.ones((len(boards), 5))


def test_a_batched_function_gets_the_grade_of_its_moves():
    sizes = []

    def first_column(boards):
        sizes.append(len(boards))
        return np.zeros(len(boards), int)

    batched = inarow.judge(first_column, GAME, positions=50, batched=True, batch_size=20)
    assert sizes == [20, 20, 10]
    assert batched == inarow.judge(lambda board: 0, GAME, positions=50)
    assert batched.blunders > 0 and batched.illegal > 0 and batched.probability_of_best is None


def test_probabilities_are_graded_and_faults_come_back(tmp_path):
    scores = inarow.analyze_batch(CELLS, GAME)
    best = scores == scores.max(axis=1, keepdims=True)
    own = inarow.judge(uniform, GAME, positions=MOVES, batched=True)
    assert own.probability_of_best == pytest.approx(best.mean())
    assert inarow.judge(lambda board: np.ones(5), positions=BOARDS) == own
    assert (inarow.analyze_batch(BOARDS) == scores).all()

    grade = inarow.judge(uniform, GAME, positions=50, batched=True, faults=tmp_path / "faults")
    faults = grade.faults
    assert len(faults["boards"]) == grade.blunders > 0
    assert not faults["best"][np.arange(grade.blunders), faults["played"]].any()
    command = ["inarow", "export", "--input", "faults", "--output", "faults.npz"]
    subprocess.run(command, cwd=tmp_path, check=True)
    exported = np.load(tmp_path / "faults.npz")
    for name in faults.keys() - {"played"}:
        assert (faults[name] == exported[name]).all(), name


def test_two_functions_are_compared_and_play_games():
    grade = inarow.judge(perfect, GAME, against=uniform, batched=True, positions=50, games=6)
    assert grade.passed and grade.games == inarow.Games(6, 6, {})
    assert (grade.comparison.stronger, grade.comparison.only_second_right) == ("first", 0)
    assert grade.details["against"]["games"]["results_kept"] < 6
    assert not inarow.judge(
        uniform, GAME, positions=[grade.comparison.earliest], batched=True
    ).passed


def test_games_of_connect_four_begin_from_the_book():
    grade = inarow.judge(lambda board: 0, "connect4", positions=["121212"], games=2)
    assert (grade.blunders, grade.games.let_go) == (0, {0: 2})
    assert grade.counterexample == inarow.Board(game="connect4")


def test_a_batch_shows_games_as_begun_by_x():
    seen = []
    board = inarow.Board("xx./oo./...", to_move="o")
    grade = inarow.judge(lambda boards: seen.append(boards) or [5], positions=[board], batched=True)
    assert seen[0].ravel().tolist() == [2, 2, 0, 1, 1, 0, 0, 0, 0] and grade.optimal == 1
