"""The commands that the wheel installs. They stand apart from `inarow`, so as not to load NumPy."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _become(name: str) -> NoReturn:
    # Python ignores these, and a program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parents[1] / "inarow" / name, [name, *sys.argv[1:]])


def inarow() -> NoReturn:
    _become("inarow")


def pbrain() -> NoReturn:
    _become("pbrain-inarow")
