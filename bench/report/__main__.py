"""Adds runs to a results folder and rebuilds its page and charts from all of its data."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from .data import Experiment, ResultError, read_experiments
from .page import write_page


def merged(folder: Path, runs: list[Path]) -> dict[str, Experiment]:
    experiments: dict[str, Experiment] = {}
    for path in sorted((folder / "data").glob("*.json")):
        experiments |= read_experiments(path)
    for path in runs:
        for name, new in read_experiments(path).items():
            # Ratios hold only within one run, so an experiment is never patched from two.
            if name in experiments and (
                lost := experiments[name].benchmarks.keys() - new.benchmarks.keys()
            ):
                raise ResultError(
                    f"{path} lacks {min(lost)}, which would be lost: run all of {name}, "
                    f"or first delete {folder / 'data' / new.file_name}"
                )
            experiments[name] = new
    return experiments


def rebuild(folder: Path, runs: list[Path]) -> None:
    experiments = merged(folder, runs)
    if not experiments:
        raise ResultError(f"there is no run, and no data in {folder}")
    # Nothing in the folder changes until everything has been made.
    with tempfile.TemporaryDirectory(dir=folder.resolve().parent, prefix=".results-") as name:
        draft = Path(name)
        (draft / "data").mkdir()
        for experiment in experiments.values():
            (draft / "data" / experiment.file_name).write_text(experiment.as_json())
        write_page(experiments, draft)
        shutil.rmtree(folder / "charts", ignore_errors=True)
        for made in [path for path in draft.rglob("*") if path.is_file()]:
            target = folder / made.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            made.replace(target)


def main() -> int:
    parser = argparse.ArgumentParser(prog="report", description=__doc__)
    parser.add_argument("runs", nargs="*", type=Path, help="JSON files from --benchmark_out")
    parser.add_argument("--into", type=Path, required=True, help="the results folder")
    arguments = parser.parse_args()
    try:
        rebuild(arguments.into, arguments.runs)
    except (ResultError, OSError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {arguments.into / 'README.md'}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
