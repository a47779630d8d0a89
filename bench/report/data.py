"""Result files: reading them, checking them, and splitting them by experiment."""

import json
import math
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT_KEY = "inarow_results_version"
FORMAT_VERSION = "1"
SECONDS_IN = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
# What Google Benchmark says of a run, apart from its times and our counters.
BOOKKEEPING = re.compile(
    r"name|run_\w+|\w+_index|repetitions|threads|iterations|time_unit|\w+_per_second"
)
# Paths and names of the machine stay out of a published page.
PRIVATE_CONTEXT = ("executable", "host_name", "caches", "load_avg")
NAME = re.compile(r"[\w-]+(/[\w-]+){2,}", re.ASCII)


class ResultError(Exception):
    """A file that cannot go into the results. The message names the cause."""


@dataclass
class Benchmark:
    """All the runs of one benchmark."""

    name: str
    runs: list[dict[str, Any]]

    @property
    def variant(self) -> list[str]:
        """The parts of the name after the experiment's, without `cold`."""
        return [part for part in self.name.split("/")[2:] if part != "cold"]

    @property
    def times(self) -> list[float]:
        return [run["real_time"] * SECONDS_IN[run["time_unit"]] for run in self.runs]

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    def counter(self, name: str) -> float:
        return float(statistics.median(run.get(name, 0) for run in self.runs))


@dataclass
class Experiment:
    """The benchmarks whose names share their first two parts. They come from one run."""

    name: str
    context: dict[str, Any]
    benchmarks: dict[str, Benchmark]

    def find(self, *variant: str) -> Benchmark:
        for benchmark in self.benchmarks.values():
            if benchmark.variant == list(variant):
                return benchmark
        raise ResultError(f"{self.name} lacks {'/'.join(variant)}; run the whole experiment")

    @property
    def file_name(self) -> str:
        return self.name.replace("/", "-") + ".json"

    def as_json(self) -> str:
        """Google Benchmark's own form, a run to a line, so `inarow-bench compare` reads it."""
        runs = [json.dumps(run) for each in self.benchmarks.values() for run in each.runs]
        context = json.dumps(self.context, indent=1)
        return f'{{"context": {context},\n"benchmarks": [\n' + ",\n".join(runs) + "\n]}\n"


def _checked_run(run: dict[str, Any]) -> dict[str, Any]:
    name = re.split("/iterations:|/process_time", run["name"])[0]
    if run.get("error_occurred"):
        raise ResultError(f"{name} failed in that run")
    numbers = {key: value for key, value in run.items() if not BOOKKEEPING.fullmatch(key)}
    is_valid = all(math.isfinite(number) and number >= 0 for number in numbers.values())
    if not (
        NAME.fullmatch(name) and run["time_unit"] in SECONDS_IN and is_valid and run["real_time"]
    ):
        raise ResultError(f"the run of {name!r} is damaged")
    rounded = {
        key: float(f"{value:.6g}") if "time" in key else value for key, value in numbers.items()
    }
    return {"name": name, "time_unit": run["time_unit"], **rounded}


def _experiments_in(document: Any) -> dict[str, Experiment]:
    if not isinstance(document, dict) or FORMAT_KEY not in document.get("context", {}):
        raise ResultError("it is not a result file of inarow-bench")
    context = {
        key: value for key, value in document["context"].items() if key not in PRIVATE_CONTEXT
    }
    if context[FORMAT_KEY] != FORMAT_VERSION:
        raise ResultError(f"its format is version {context[FORMAT_KEY]}, not {FORMAT_VERSION}")
    runs = [
        _checked_run(run) for run in document["benchmarks"] if run.get("run_type") != "aggregate"
    ]
    if not runs:
        raise ResultError("it holds no single run of any benchmark")
    experiments: dict[str, Experiment] = {}
    for run in sorted(runs, key=lambda run: natural_order(run["name"])):
        name = "/".join(run["name"].split("/")[:2])
        benchmarks = experiments.setdefault(name, Experiment(name, context, {})).benchmarks
        benchmarks.setdefault(run["name"], Benchmark(run["name"], [])).runs.append(run)
    return experiments


def natural_order(name: str) -> list[str]:
    """Sorts `8MiB` before `64MiB`."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def read_experiments(path: Path) -> dict[str, Experiment]:
    try:
        # Google Benchmark writes -NaN for some spreads, which no JSON reader takes.
        return _experiments_in(json.loads(path.read_bytes().replace(b": -NaN", b": NaN")))
    except OSError as error:
        raise ResultError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ResultError(f"{path}: it is cut short or is not JSON: {error}") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise ResultError(f"{path}: it is damaged: {error!r}") from error
    except ResultError as error:
        raise ResultError(f"{path}: {error}") from error
