"""The terminal, the server and Python give the same reply to the same request."""

import contextlib
import dataclasses
import json
import subprocess
import threading
import urllib.error
import urllib.request

import pytest

import inarow

GAMES = [
    ("tictactoe", "b2 a2 b3 b1 a3"),
    ("connect4", "2267445153372211"),
    ("4x3,k=3,misere", "a1 b2 c3 d1"),
    ("3x3x2,k=3,gravity", "a1:1 b1:2 c1:1 a1:2 a2:1"),
    ("5x4,k=4", "c2 a1 b2 a4 d3 d2"),
]


@pytest.fixture(scope="module")
def server():
    command = ["inarow", "serve", "--port", "0", "--json", "--memory", "32M", "--time-limit", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        url = json.loads(process.stdout.readline())["url"]

        def call(name, **body):
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            try:
                response = opener.open(f"{url}api/{name}", json.dumps(body).encode())
            except urllib.error.HTTPError as refusal:
                response = refusal
            with contextlib.closing(response):
                return [json.loads(line) for line in response.read().strip().splitlines()]

        yield call
        process.kill()


def terminal(command, game, *arguments, text=None):
    words = ["inarow", command, "--game", game, "--json", *arguments]
    return json.loads(subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True).stdout)


def without_costs(reply):
    return {key: value for key, value in reply.items() if key not in ("nodes", "seconds")}


@pytest.mark.parametrize(("game", "position"), GAMES)
def test_solve(server, game, position):
    reply = without_costs(terminal("solve", game, position))
    assert without_costs(server("solve", game=game, position=position)[0]) == reply
    solution = inarow.solve(position, game)
    assert (solution.result, solution.score, solution.plies) == (
        reply["result"],
        reply["score"],
        reply["plies"],
    )
    board = inarow.Board(position, game)
    assert board.play(solution.best) == board.play(reply["best"])


@pytest.mark.parametrize(("game", "position"), GAMES)
def test_analyze(server, game, position):
    scores = {each["move"]: each["score"] for each in terminal("analyze", game, position)["moves"]}
    lines = server("analyze", game=game, position=position)
    assert {each["move"]: each["score"] for each in lines} == scores
    moves = inarow.analyze(position, game).moves
    assert [value.score for value in moves.values()] == list(scores.values())


@pytest.mark.parametrize(("game", "position"), GAMES)
def test_review(server, game, position):
    replies = [
        terminal("review", game, position, "--time-limit", "600")["moves"],
        terminal("review", game, "--input", "-", "--time-limit", "600", text=position)["moves"],
        server("review", game=game, position=position, summary=True)[-1]["moves"],
        [dataclasses.asdict(each) for each in inarow.review(position, game, time_limit=600).moves],
    ]
    for moves in replies:
        # Of several moves that keep the result, any may be named.
        board = inarow.Board(game=game)
        for each in moves:
            after = inarow.solve(board.play(each.pop("best")), weak=True).score
            assert ["draw", "loss", "win"][after] == each["result"]
            board = board.play(each["move"])
    assert replies == [replies[0]] * 4


@pytest.mark.parametrize("weak", [False, True])
@pytest.mark.parametrize(("game", "position"), GAMES)
def test_a_line_keeps_each_sides_result_to_the_end(server, game, position, weak):
    for reply in (
        terminal("solve", game, position, "--line", *["--weak"] * weak),
        server("solve", game=game, position=position, line=True, weak=weak)[0],
    ):
        board, score = inarow.Board(position, game), reply["score"]
        for move in reply["line"]:
            board, score = board.play(move), -score
            assert inarow.solve(board, weak=weak).score == score
        assert board.finished


@pytest.mark.parametrize(
    ("position", "code"),
    [
        ("b2,b2", "bad_move"),
        ("1,0,2", "zero_among_moves"),
        ("xxx/xx./...", "bad_position"),
        ("x../.../...", "needs_moves"),
    ],
)
def test_a_refusal_has_one_code(server, position, code):
    assert terminal("review", "tictactoe", "--input", "-", text=position)["code"] == code
    assert server("review", position=position)[0]["code"] == code
    with pytest.raises(inarow.InputError) as raised:
        inarow.review(position)
    assert raised.value.code == code


def test_python_needs_no_large_stack():
    found = []
    before = threading.stack_size(32 << 10)
    thread = threading.Thread(
        target=lambda: found.append(inarow.solve("h8 a1 i8 a3 j8 a5", "gomoku").plies)
    )
    thread.start()
    threading.stack_size(before)
    thread.join()
    assert found == [3]


def test_techniques_are_switched_off_as_on_the_command_line():
    whole = inarow.Solver("5x4,k=4,gravity", threads=1).solve("start")
    fewer = inarow.Solver("5x4,k=4,gravity", threads=1, without=["follow_up"]).solve("start")
    assert fewer.score == whole.score
    assert fewer.nodes > whole.nodes
    with pytest.warns(UserWarning, match="does not use zones"):
        inarow.Solver("connect4", without="zones")
    with pytest.raises(inarow.InputError, match="is not one of"):
        inarow.Solver("connect4", without=["zone"])
