"""The page, from the sections that there is data for."""

from pathlib import Path

from . import charts
from .data import Experiment, ResultError, natural_order
from .sections import SECTIONS
from .text import plain, table

OPENING = """# Results

`scripts/results` makes this page from the files in [data](data); no figure is typed by hand.
[Benchmarking](../docs/benchmarking.md) has the method. A time is the median wall time of the runs,
with half their range after ±, and a chart's whiskers and bands span that range. Compare figures
only within one experiment: each comes from one run on a shared machine."""

CONDITIONS = {
    "commit": "Commit",
    "cpu": "CPU",
    "cores": "Cores",
    "vector_target": "Vectors",
    "compiler": "Compiler",
    "flags": "Flags",
    "huge_pages": "Huge pages",
    "scale": "Scale",
}


def conditions(experiments: list[Experiment]) -> str:
    groups: dict[tuple[str, ...], list[str]] = {}
    for experiment in experiments:
        facts = [str(experiment.context.get("date", ""))[:10]]
        facts += [experiment.context.get(key, "") for key in CONDITIONS]
        link = f"[{plain(experiment.name)}](data/{experiment.file_name})"
        groups.setdefault(tuple(map(plain, facts)), []).append(link)
    rows = [[", ".join(links), *facts] for facts, links in groups.items()]
    return table(" | ".join(["Experiments", "Date", *CONDITIONS.values()]), rows, len(rows[0]))


def write_page(experiments: dict[str, Experiment], folder: Path) -> None:
    ordered = sorted(experiments.values(), key=lambda each: natural_order(each.name))
    blocks = [OPENING]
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
    blocks += ["## Machines and builds", conditions(ordered)]
    (folder / "README.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
