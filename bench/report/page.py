"""The page, from the sections that there is data for."""

from pathlib import Path

from . import charts
from .data import Experiment, ResultError, natural_order
from .headlines import headlines
from .sections import SECTIONS
from .text import plain, table

METHOD = """\
`scripts/results` makes this page from the files in [data](data); no figure is typed by hand.
[Benchmarking](../docs/benchmarking.md) has the method. A time is the median wall time of the runs,
with half their range after ±, and a chart's whiskers and bands span that range. Compare figures
only within one experiment: each comes from one run on a shared machine."""

OTHER_PAGES = """| Page | Has |
| --- | --- |
| [Proved results](proved.md) | Each game that has a checked proof, to cite and to make again |
| [The frontier](frontier.md) | Five and six in a row: what is known, Gomoku, and what is open |
| [Long solves](long-solves.md) | The largest boards with gravity |
| [The page](page.md), [Python](python.md) | Speed in a browser, and from Python |"""

CONDITIONS = {
    "commit": "Commit",
    "cpu": "CPU",
    "cores": "Cores",
    "vector_target": "Vectors",
    "compiler": "Compiler",
    "flags": "Flags",
    "huge_pages": "Huge pages",
}


def conditions(experiments: list[Experiment]) -> str:
    """A row for each machine and build. Where there are several, each names its experiments."""
    groups: dict[tuple[str, ...], list[Experiment]] = {}
    for experiment in experiments:
        facts = tuple(plain(experiment.context.get(key, "")) for key in CONDITIONS)
        groups.setdefault(facts, []).append(experiment)
    rows = []
    for facts, members in groups.items():
        kinds = ", ".join(dict.fromkeys(plain(each.name.split("/")[0]) for each in members))
        last_date = max(str(each.context.get("date", ""))[:10] for each in members)
        rows.append(["All" if len(groups) == 1 else kinds, plain(last_date), *facts])
    return table(" | ".join(["Experiments", "Date", *CONDITIONS.values()]), rows, len(rows[0]))


def write_page(experiments: dict[str, Experiment], folder: Path) -> None:
    ordered = sorted(experiments.values(), key=lambda each: natural_order(each.name))
    blocks = []
    for prefix, make_section in SECTIONS.items():
        chosen = [each for each in ordered if f"{each.name}/".startswith(f"{prefix}/")]
        if not chosen:
            continue
        try:
            section = make_section(chosen)
        except (ArithmeticError, LookupError, ValueError) as error:
            raise ResultError(f"the data of {prefix} is damaged: {error!r}") from error
        blocks += [f"## {section.title}", section.introduction]
        if section.panels:
            chart = f"charts/{prefix.split('/')[-1]}.png"
            charts.save(folder / chart, section.panels)
            blocks.append(f"![{section.title}]({chart})")
        blocks += filter(None, section.blocks)
    opening = ["# Results", *headlines(experiments), OTHER_PAGES]
    method = ["## Method and machine", METHOD, conditions(ordered)]
    page = "\n\n".join(opening + method + blocks)
    (folder / "README.md").write_text(page + "\n", encoding="utf-8")
