"""Transcripts of what a release answered, and a recorder for them.

An entry is a line `$ COMMAND`, its standard output, and a line `[STATUS]`. A command is for the
shell, or else `GET PATH` or `POST PATH BODY` for the server. To record, with the release's programs
on the path: python3 transcript.py FOLDER
"""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from pathlib import Path


def entries(path):
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", path.read_text(), re.MULTILINE)


@contextlib.contextmanager
def server():
    command = ["inarow", "serve", "--port", "0", "--json", "--memory", "16M"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()


def call(url, command):
    method, path, *body = command.split(" ", 2)
    request = urllib.request.Request(url + path[1:], body[0].encode() if body else None)
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as refusal:
        return f"[{refusal.code}]\n"
    if method == "GET":
        return f"{response.headers.get_content_type()}\n[{response.status}]\n"
    # An analysis gives its lines as they are proved.
    lines = sorted(line.strip() for line in response.read().decode().strip().splitlines())
    return "\n".join([*lines, f"[{response.status}]\n"])


def answer(release, url, command):
    """The command runs among copies of the release's files."""
    if command.startswith(("GET ", "POST ")):
        return call(url, command)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(release / "files", folder, dirs_exist_ok=True)
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(
            shell, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        )
    return f"{done.stdout}[{done.returncode}]\n"


def record(release):
    with server() as url:
        for path in release.glob("*.txt"):
            commands = [command for command, _ in entries(path)]
            path.write_text("".join(f"$ {each}\n{answer(release, url, each)}" for each in commands))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
