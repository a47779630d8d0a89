"""The section on proofs."""

from .data import Experiment
from .section import Section
from .text import duration, figure, plain, table, timing


def size(count: float) -> str:
    for unit, scale in (("MB", 1e6), ("kB", 1e3)):
        if count >= scale:
            return f"{figure(count / scale)} {unit}"
    return f"{count:.0f} B"


def proofs(experiments: list[Experiment]) -> Section:
    results = {each.name.split("/")[1]: each.find() for each in experiments}
    rows = [
        [
            plain(name.replace("_", " ")),
            f"{result.counter('lemmas'):,.0f}",
            size(result.counter("bytes")),
            timing(result),
            duration(result.counter("check_seconds")),
        ]
        for name, result in sorted(results.items(), key=lambda each: each[1].counter("bytes"))
    ]
    return Section(
        "Proofs",
        "[Proofs](../docs/proofs.md) of empty boards, on one thread with 256 MiB of cold tables. "
        "Each is written to memory and checked from there. Proving includes solving.",
        [table("Game | Lemmas | Size | To prove | To check", rows)],
    )
