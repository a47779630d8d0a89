"""Follows the recipes of docs/extending.md in a copy of the source, as a reader would.

A `cpp PATH` block is a new file, a `diff PATH` block changes the one place that it shows, and a
`console` block is run once all is built. In what it prints, `...` stands for anything.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def patched(text, diff):
    lines = diff.splitlines()
    before = "\n".join(line[1:] for line in lines if not line.startswith("+"))
    after = "\n".join(line[1:] for line in lines if not line.startswith("-"))
    assert text.count(before) == 1, f"this is in {text.count(before)} places:\n{before}"
    return text.replace(before, after)


def copy_with_recipes(source, copy, blocks):
    """Files that are as they were keep their times, so that a second run builds little."""
    folders = ["api", "app", "cmake", "core", "engine", "formats", "include", "parallel", "verify"]
    paths = [source / "CMakeLists.txt"]
    paths += [path for name in folders for path in (source / name).rglob("*") if path.is_file()]
    files = {str(path.relative_to(source)): path.read_bytes() for path in paths}
    for kind, path, text in blocks:
        if kind == "cpp":
            files[path] = text.encode()
        elif kind == "diff":
            files[path] = patched(files[path].decode(), text).encode()
    for old in copy.rglob("*"):
        if old.is_file() and files.get(str(old.relative_to(copy))) != old.read_bytes():
            old.unlink()
    for name, content in files.items():
        if not (copy / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)


def run_commands(build, session):
    environment = os.environ | {"PATH": f"{build}:{os.environ['PATH']}"}
    for step in session.split("$ ")[1:]:
        command, expected = step.split("\n", 1)
        output = subprocess.check_output(command, shell=True, text=True, env=environment)
        pattern = ".*".join(re.escape(part) for part in expected.strip().split("..."))
        assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"{command} printed:\n{output}"
        print("ok:", command)


def main(source, folder):
    blocks = BLOCK.findall((source / "docs/extending.md").read_text())
    copy, build = folder / "source", folder / "build"
    copy_with_recipes(source, copy, blocks)
    options = ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_UNITY_BUILD=ON", "-DINAROW_BENCH=OFF"]
    options += ["-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]
    subprocess.check_call(["cmake", "-S", copy, "-B", build, "-G", "Ninja", *options])
    subprocess.check_call(["cmake", "--build", build, "--target", "inarow"])
    for kind, _, session in blocks:
        if kind == "console":
            run_commands(build, session)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
