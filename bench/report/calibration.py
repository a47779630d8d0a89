"""The section on how often a comparison of two builds is right."""

from .data import Experiment
from .section import Section
from .text import duration, table


def calibration(experiments: list[Experiment]) -> Section:
    rows = []
    for result in experiments[0].benchmarks.values():
        count = result.counter("comparisons")
        verdicts = [result.counter(name) for name in ("slower", "faster", "same")]
        rows.append(
            [
                f"{result.variant[0]}%",
                *(f"{each:.0f}" for each in (count, *verdicts, count - sum(verdicts))),
                f"{result.counter('pairs') / count:.0f}",
                duration(result.seconds / count),
            ]
        )
    header = "Extra work | Comparisons | Slower | Faster | The same | No evidence"
    return Section(
        "Comparing builds",
        "[`compare`](../docs/benchmarking.md#comparing) with its defaults, on one program against "
        "itself. Each process solves 100 copies of a tic-tac-toe position by minimax, or 103 for "
        "the planted slowdown. The last two columns are means for one comparison; its time grows "
        "with that of the benchmark and with the machine's noise.",
        [table(f"{header} | Pairs of runs | Time", rows)],
    )
