"""Opponents, value heads, the opening book, lines and proofs."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import inarow

ROOT = Path(__file__).parents[2]
GAME = "5x4,k=4,gravity"


def test_the_book_serves_only_the_calls_that_want_it():
    solver = inarow.Solver("connect4", threads=1, memory="1M")
    assert solver.best_move(time_limit=0) == solver.best_move(level="perfect", time_limit=0) == 3
    assert solver.solve(time_limit=0, book=True).score == 1
    scores = [value.score for value in solver.analyze(time_limit=0, book=True).moves.values()]
    assert (
        scores
        == solver.analyze_batch(["start"], book=True)[0].tolist()
        == [-2, -1, 0, 1, 0, -1, -2]
    )
    assert solver.solve(time_limit=0).score is None
    assert solver.solve_batch(["start"], time_limit=0)[0] == inarow.UNSOLVED
    with pytest.raises(inarow.LimitError):
        solver.best_move(time_limit=0, book=False)


@pytest.mark.parametrize("weak", [False, True])
@pytest.mark.parametrize(
    ("game", "position"),
    [("tictactoe", "start"), ("tictactoe", "b2 a2"), (GAME, "33"), ("connect4", "46273")],
)
def test_the_perfect_level_plays_every_best_move_and_no_other(game, position, weak):
    analysis = inarow.analyze(position, game, weak=weak)
    best = {move for move, value in analysis.moves.items() if value.score == analysis.score}
    played = [inarow.best_move(position, game, weak=weak, seed=seed) for seed in range(80)]
    assert set(played) == best
    assert played == [
        inarow.best_move(position, game, weak=weak, level="perfect", seed=seed)
        for seed in range(80)
    ]
    assert {
        inarow.best_move(position, game, weak=weak, level="perfect") for _ in range(400)
    } == best


def test_the_levels_are_graded():
    blunders = [
        inarow.judge(
            lambda board, level=level: inarow.best_move(board, level=level, seed=1),
            GAME,
            positions=200,
        ).blunders
        for level in (1, 6, "perfect")
    ]
    assert blunders[0] > blunders[1] > blunders[2] == 0
    assert inarow.best_move(game="gomoku", level=2) == 112
    with pytest.raises(inarow.LimitError):
        inarow.best_move(game="gomoku", level="perfect", time_limit=0.01)


def test_a_value_head_gets_its_errors_by_ply_and_its_worst_positions():
    boards = [inarow.Board(text) for text in ("start", "b2", "b2 a2", "b2 a2 a3", "b2 a2 a1")]
    assert inarow.solve_batch(boards, weak=True).tolist() == [0, 0, 1, -1, -1]
    guesses = dict(zip(boards, [0.25, -0.75, 1.0, 0.5, -0.5], strict=True))
    grade = inarow.judge(guesses.get, reply="value", positions=boards)
    values = grade.values
    assert (values.positions, values.right_results, grade.blunders) == (5, 0.6, 2)
    assert values.mean_squared_error == pytest.approx((1 / 16 + 9 / 16 + 0 + 9 / 4 + 1 / 4) / 5)
    assert values.mean_absolute_error == pytest.approx(3 / 5)
    assert values.by_ply[3] == inarow.ValueErrors(2, 0.5, 1.25, 1.0)
    assert (grade.faults["predicted"].tolist(), grade.faults["value"].tolist()) == (
        [0.5, -0.75],
        [-1, 0],
    )
    assert (grade.faults["boards"][0] == boards[3].cells).all()
    assert re.search(r"all +5 +60.0% +0.625 +0.600", str(grade))

    def batched(cells):
        return np.array([[guesses[inarow.Board(each)]] for each in cells], np.float32)

    assert (
        inarow.judge(batched, reply="value", positions=boards, batched=True, batch_size=2).values
        == values
    )


def test_values_are_judged_on_lost_positions_too():
    grade = inarow.judge(lambda board: 1, GAME, reply="value", positions=100)
    assert set(grade.faults["value"].tolist()) == {-1, 0}
    exact = inarow.judge(
        lambda boards: inarow.solve_batch(boards, weak=True), reply="value", batched=True
    )
    assert (exact.exhaustive, exact.passed, exact.values.mean_squared_error) == (True, True, 0)


def test_scores_are_judged_as_on_the_command_line():
    command = [
        "inarow",
        "judge",
        "--reply",
        "score",
        "--json",
        "--engine",
        "while read -r line; do echo 1; done",
    ]
    reply = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    grade = inarow.judge(lambda board: 1, reply="score")
    assert [grade.optimal, grade.slower, grade.blunders] == [
        reply[key] for key in ("optimal", "slower", "blunders")
    ]
    assert grade.slower > 0 and grade.faults["score"][0] == grade.faults["score"].min()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inarow.best_move(level="hard"), "level must be"),
        (lambda: inarow.best_move(level=0), "level is 0"),
        (lambda: inarow.best_move(seed=-1), "seed is -1"),
        (lambda: inarow.best_move("xxx/oo./...", level=2), "over"),
        (lambda: inarow.best_move(inarow.Board(), "qubic", level=2), "another game"),
        (lambda: inarow.judge(min, reply="values"), "reply must be"),
        (lambda: inarow.judge(min, reply="value", games=2), "games need"),
        (lambda: inarow.judge(lambda board: 1.5, reply="value"), "gave 1.5, and a value"),
        (lambda: inarow.judge(lambda board: np.nan, reply="value"), "gave nan"),
        (lambda: inarow.judge(lambda board: None, reply="value"), "one number"),
        (lambda: inarow.judge(lambda board: 0.5, reply="score"), "whole number"),
        (lambda: inarow.judge(lambda boards: boards, reply="value", batched=True), "1024 numbers"),
        (lambda: inarow.review([4, 4]), "index 1"),
        (lambda: inarow.check(__file__), "test_training.py:1"),
        (lambda: inarow.check(ROOT / "missing"), "cannot read"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(inarow.InputError, match=cause):
        call()


@pytest.mark.parametrize("weak", [False, True])
def test_a_line_keeps_each_sides_result_to_the_end(weak):
    board = inarow.Board("226744515337", "connect4")
    solution = inarow.solve(board, weak=weak, line=True)
    assert weak or len(solution.line) == solution.plies
    score = solution.score
    for move in solution.line:
        board, score = board.play(move), -score
        assert inarow.solve(board, weak=weak).score == score
    assert board.finished and inarow.solve(board).line is None


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("tictactoe", [4, 3, 1, 7]),
        ("tictactoe", []),
        ("tictactoe", [4, 0, 1, 7, 6, 2, 5, 3, 8]),
        ("connect4", [3, 0, 3]),
        ("12x2,k=3,gravity", [11]),
        ("3x3x2,k=3,gravity", [15, 6]),
    ],
)
def test_a_review_of_numbers_gives_numbers(game, moves):
    review = inarow.review(moves, game)
    assert [each.move for each in review.moves] == moves
    for ply, each in enumerate(review.moves):
        analysis = inarow.analyze(inarow.Board(moves[:ply], game), weak=True, book=True)
        assert each.result == analysis.result == analysis.moves[each.best].result
        assert each.kept == (analysis.moves[each.move].result == each.result)


def test_a_proof_of_version_4_may_have_long_lines_and_no_longer(tmp_path):
    path = tmp_path / "wide.proof"
    inarow.prove(game="4x3,k=3,exact", output=path)
    text = path.read_text()
    path.write_text(text.replace("root ", "root" + " " * 9000))
    assert inarow.check(path)
    path.write_text(text.replace("end", "end" + " " * 17000))
    assert "too long" in inarow.check(path).error


def test_a_proof_is_the_commands_and_is_checked(tmp_path):
    path = tmp_path / "é.proof"
    proof = inarow.Solver(GAME, threads=1).prove(output=path)
    assert (proof.result, proof.position, proof.bytes) == ("draw", "start", path.stat().st_size)
    subprocess.run(["inarow", "check", path], check=True, stdout=subprocess.DEVNULL)
    verdict = inarow.check(path)
    assert verdict and (verdict.result, verdict.game, verdict.lemmas) == (
        "draw",
        GAME,
        proof.lemmas,
    )
    assert "game says connect4" in inarow.check(path, "connect4").error

    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[:-4] + lines[-2:]))
    verdict = inarow.check(path)
    assert not verdict and (verdict.claimed, verdict.result) == ("draw", "unknown")

    before = path.read_bytes()
    with pytest.raises(inarow.LimitError, match="no proof was written"):
        inarow.prove(game="10x7,k=4,gravity", output=path, time_limit=0.01)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_the_environment_example_never_beats_perfect_play():
    output = subprocess.check_output(
        [sys.executable, ROOT / "examples" / "environment.py", "--episodes", "300"], text=True
    )
    assert re.search(r"level perfect: 0 won", output)


def test_the_example_of_the_docs_runs(tmp_path):
    section = (ROOT / "docs" / "python.md").read_text().split("## From labels to games")[1]
    shell, python = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    subprocess.run(shell, shell=True, cwd=tmp_path, check=True)
    output = subprocess.check_output([sys.executable, "-c", python], cwd=tmp_path, text=True)
    assert "right results" in output and "blunders" in output
    assert re.search(r"^1 Counter.*'drawn'", output, re.MULTILINE)
    assert re.search(r"^perfect Counter(?!.*'won')", output, re.MULTILINE)
