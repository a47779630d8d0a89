"""The commands under limits, signals and other programs' locks: they end, and say why.

No speed is asserted. PATIENCE only tells a hang from a slow machine.
"""

import contextlib
import ctypes
import json
import os
import resource
import signal
import socket
import sqlite3
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest

PATIENCE = 20
HARD = "--game 10x7,k=4,gravity --memory 4M"
NOBODY = 65534
COMMANDS = {
    "solve --game 6x5,k=4,gravity --threads 64 --json": '"score":0',
    "solve --game 6x5,k=4,gravity --threads 64 --json --store a.store": '"score":0',
    "solve --game 7,4,4 --threads 64 --weak --json": '"score":0',
    "solve --threads 64 --input in.txt": "b2 0\nb2,a2 2\n",
    "ladder b2 --threads 64": "55,505",
    "count --game 4x4,k=4,gravity --threads 64": "161,029",
    "verify --game 2x2,k=2 --threads 64": "all agree",
    "export --threads 64 --output a.npz": "5,478",
    "book --plies 3 --threads 64 --store a.store": "54 solved",
    "prove --game 5x4,k=4,gravity --threads 64 --output a.proof": "draw",
    "play --as none --threads 64": "draw",
}


def address_space(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)


def as_a_user():
    """Root is exempt from permissions. It keeps only the right to read the build."""
    if os.geteuid() != 0:
        return
    keep_capabilities, ambient, raise_it, read_search = 8, 47, 2, 2
    libc = ctypes.CDLL(None)
    libc.prctl(keep_capabilities, 1, 0, 0, 0)
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    libc.capset(header, (ctypes.c_uint32 * 6)(*[1 << read_search] * 3))
    libc.prctl(ambient, raise_it, read_search, 0, 0)


def processes(count):
    def limit():
        as_a_user()
        resource.setrlimit(resource.RLIMIT_NPROC, (count, count))

    return limit


LIMITS = {
    "100M": address_space(100),
    "600M": address_space(600),
    "1 process": processes(1),
    "3 processes": processes(3),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    tmp_path.chmod(0o777)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@contextlib.contextmanager
def start(arguments, setup=None):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = ["inarow", *arguments.split()]
    with subprocess.Popen(command, preexec_fn=setup, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def run(arguments, setup=None):
    with start(arguments, setup) as process:
        out, err = process.communicate(timeout=3 * PATIENCE)
    return process.returncode, out, err


def end_by(process, number, after=0.3):
    """Waits until the program catches the signal, and a little more."""
    for _ in range(100 * PATIENCE):
        status = Path(f"/proc/{process.pid}/status").read_text()
        if int(status.split("SigCgt:")[1].split()[0], 16) >> signal.SIGINT - 1 & 1:
            break
        time.sleep(0.01)
    time.sleep(after)
    process.send_signal(number)
    assert process.wait(PATIENCE) == 128 + number


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("arguments", COMMANDS)
def test_goes_on_with_the_threads_that_can_be_had(folder, arguments, limit):
    (folder / "in.txt").write_text("b2\nb2,a2\n")
    status, out, err = run(arguments, LIMITS[limit])
    assert status == 0, err
    assert COMMANDS[arguments] in out


@pytest.mark.parametrize("limit", LIMITS)
def test_serves_with_the_threads_that_can_be_had(limit):
    with start("serve --port 0 --json --threads 64", LIMITS[limit]) as process:
        url = json.loads(process.stdout.readline())["url"]
        call = b'{"game": "connect4", "position": "226744515337"}'
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert json.load(opener.open(url + "api/move", call, PATIENCE))["score"] == 7
        end_by(process, signal.SIGTERM, 0)


@pytest.mark.parametrize(
    "arguments",
    [
        "export --game connect4 --memory 16M --output a.csv",
        "export --game 5x5,k=4 --symmetry --output a.csv",
        "book --game connect4 --plies 20 --store a.store",
        "book --game connect4 --plies 14 --store a.store",
    ],
)
def test_too_many_positions_are_refused_in_little_memory(arguments):
    status, _, err = run(arguments, address_space(100))
    assert (status, "over 20,000,000 positions" in err) == (2, True), err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(
    "arguments",
    [
        f"solve {HARD} --trace /dev/null",
        f"prove {HARD} --output a.proof",
        f"export {HARD} --to-ply 1 --output a.npz",
        "export --game connect4 --to-ply 12 --output a.csv",
        f"judge {HARD} --from-ply 0 --engine tac",
        "check -",
    ],
)
def test_a_signal_leaves_no_file(folder, arguments, number):
    with start(arguments) as process:
        end_by(process, number, 0.1)
    assert not list(folder.iterdir())


def costly_proof(attacks):
    """Each attack names the one before it twice. A lemma names the last."""
    lines = ["inarow-proof 3", "game 15 15 1 5", f"claim {'.' * 225} x win", "strategy x wins"]
    lines.append("attack 100")
    lines += [f"attack {2 * n} @{n} @{n}" for n in range(1, attacks)]
    return "\n".join([*lines, f"{'.' * 225} answers @{attacks}\n"])


def test_a_line_of_a_proof_has_a_limit_of_work(folder):
    (folder / "a.proof").write_text(costly_proof(30))
    status, out, _ = run("check a.proof")
    assert (status, "a.proof:35" in out, "over 2^30 steps" in out) == (1, True, True), out


@pytest.mark.parametrize("command", ["check", "play --proof", "serve --port 0 --proof"])
def test_a_signal_ends_a_long_line_of_a_proof(folder, command):
    (folder / "a.proof").write_text(costly_proof(30))
    with start(f"{command} a.proof") as process:
        end_by(process, signal.SIGTERM, 0.05)
        assert process.stderr.read() == "inarow: interrupted\n"


def test_a_proof_of_large_lemmas_stops_before_the_memory_ends(folder):
    (folder / "a.proof").write_text(
        costly_proof(1).rsplit("\n", 2)[0] + f"\nattack 1{' @1' * 1300}" * 40_000
    )
    limit = (200 << 20,) * 2
    status, _, err = run("check a.proof", lambda: resource.setrlimit(resource.RLIMIT_DATA, limit))
    assert (status, "too large for this machine's memory" in err) == (3, True), err


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("command", ["solve --weak", "prove --output a.proof"])
def test_gomoku_needs_no_large_stack(folder, command, threads):
    arguments = f"{command} --game gomoku h8 a1 i9 j10 --threads {threads}"
    small = (256 << 10,) * 2
    status, out, err = run(arguments, lambda: resource.setrlimit(resource.RLIMIT_STACK, small))
    assert (status, "win" in out) == (0, True), err
    for megabytes in range(30, 50, 4):
        # The loader fails with 127 where the libraries alone do not fit.
        assert run(arguments, address_space(megabytes))[0] in (0, 3, 127)
        assert not list(folder.glob("*.tmp"))


def test_a_signal_saves_what_was_answered():
    with start("solve --input - --store a.store") as process:
        print("b2", file=process.stdin, flush=True)
        assert process.stdout.readline() == "b2 0\n"
        end_by(process, signal.SIGTERM, 0)
    assert sqlite3.connect("a.store").execute("SELECT lower FROM bounds").fetchall() == [(0,)]


def test_nohup_is_obeyed():
    with start("solve --input -", lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        for _ in range(2):
            print("b2", file=process.stdin, flush=True)
            assert process.stdout.readline() == "b2 0\n"
            process.send_signal(signal.SIGHUP)


@pytest.mark.parametrize(
    "arguments",
    [
        "analyze --json --input many.txt --threads 2",
        "tree --position start --plies 5",
        "prove --game 6x5,k=4,gravity --output /dev/stdout",
        "solve --input pipe",
        "prove --output pipe",
    ],
)
def test_a_signal_ends_a_wait_for_a_pipe(folder, arguments):
    (folder / "many.txt").write_text("b2\n" * 50_000)
    os.mkfifo("pipe")
    with start(arguments) as process:
        end_by(process, signal.SIGINT, 0.7)


def test_a_signal_ends_a_wait_to_complain(folder):
    (folder / "bad.txt").write_text("b2 0\n" + "b2,b2\n" * 50_000)
    with start("verify --input bad.txt") as process:
        process.stderr.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 2


def test_a_signal_ends_a_server_with_idle_connections():
    with start("serve --port 0 --json") as process:
        address = "127.0.0.1", json.loads(process.stdout.readline())["port"]
        with socket.create_connection(address) as silent, socket.create_connection(address) as slow:
            slow.sendall(b"POST /api/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            end_by(process, signal.SIGINT)
            # Had it waited for them, they would have been told that they were too slow.
            assert silent.recv(100) == slow.recv(100) == b""


@contextlib.contextmanager
def locked(how):
    assert run(f"solve {HARD} 1,2,1,2,1,2 --store a.store")[0] == 0
    with contextlib.closing(sqlite3.connect("a.store", isolation_level=None)) as other:
        other.executescript(f"{how}; SELECT * FROM bounds")
        yield other


@pytest.mark.parametrize("how", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_locked_store_does_not_outlast_a_signal_or_a_time_limit(how):
    with locked(how):
        with start(f"solve {HARD} --store a.store") as process:
            end_by(process, signal.SIGINT)
        status, _, err = run(f"solve {HARD} --store a.store --time-limit 0.3")
        assert (status, "'a.store' is locked by another program" in err) == (3, True)


def test_results_wait_for_a_lock_to_end():
    with locked("BEGIN") as other, start(f"solve {HARD} --input - --store a.store") as process:
        for position in ("3,4,3,4,3,4", "5,4,5,4,5,4"):
            print(position, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{position} 32\n"
            time.sleep(0.3)
        other.execute("COMMIT")
        process.stdin.close()
        assert process.wait(PATIENCE) == 0
        assert other.execute("SELECT count(*) FROM bounds WHERE ply = 6").fetchone() == (3,)


@pytest.mark.parametrize("read_only", ["books", "books/a.store"])
def test_a_read_only_store_serves_as_a_book(folder, read_only):
    (folder / "books").mkdir()
    (folder / "books").chmod(0o777)
    assert run("book --plies 1 --store books/a.store", as_a_user)[0] == 0
    (folder / read_only).chmod(0o555)
    before = (folder / "books/a.store").read_bytes()
    status, out, err = run("solve --json --store books/a.store", as_a_user)
    assert (status, json.loads(out)["nodes"], "read-only" in err) == (0, 1, True)
    assert json.loads(run("solve b2 a2 --json --store books/a.store", as_a_user)[1])["score"] == 2
    for command in ("book --plies 2", "merge books/a.store"):
        status, _, err = run(f"{command} --store books/a.store", as_a_user)
        assert (status, "read-only" in err) == (2, True)
    assert (folder / "books/a.store").read_bytes() == before


def test_an_unwritable_folder_is_named_as_such(folder):
    (folder / "closed").mkdir(0o555)
    for arguments in ("solve --store closed/a", "prove --output closed/a"):
        status, _, err = run(arguments, as_a_user)
        assert (status, "'closed/a': Permission denied" in err) == (2, True), err
