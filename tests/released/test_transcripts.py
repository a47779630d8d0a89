"""Every release's commands and server calls still get its answers, and its files still open."""

import json
import re
from pathlib import Path

import pytest
import transcript

COSTS = ("nodes", "seconds", "lemmas", "bytes")
COST_IN_WORDS = re.compile(r"[\d,.]+ (nodes?|nps|lemmas?|bytes|[mun]?s)\b")


def cut_to(old, new):
    """A later release may add keys, and what an answer costs may change."""
    if isinstance(old, dict) and isinstance(new, dict):
        is_timed = "seconds" in old
        return {
            key: old[key] if is_timed and key in COSTS else cut_to(old[key], new[key])
            for key in old
            if key in new
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def lines_of(text):
    return [
        json.loads(line) if line.startswith("{") else COST_IN_WORDS.sub("COST", line)
        for line in text.splitlines()
    ]


@pytest.fixture(scope="module")
def url():
    with transcript.server() as address:
        yield address


@pytest.mark.parametrize(
    ("release", "command", "recorded"),
    [
        pytest.param(path.parent, command, recorded, id=f"{path.parent.name}: {command}")
        for path in sorted(Path(__file__).parent.glob("*/*.txt"))
        for command, recorded in transcript.entries(path)
    ],
)
def test_gets_the_recorded_answer(url, release, command, recorded):
    old = lines_of(recorded)
    assert cut_to(old, lines_of(transcript.answer(release, url, command))) == old
