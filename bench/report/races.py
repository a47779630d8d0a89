"""The section on other solvers."""

from .charts import BLUE, ORANGE, Bar, Bars
from .data import Experiment
from .section import Section, time_in
from .text import duration, plain, table, times, timing


def vectors_of(race: Experiment) -> str:
    """Highway calls AVX-512 AVX3."""
    target = race.context["vector_target"]
    return "AVX-512" if target.startswith("AVX3") else plain(target)


def races(experiments: list[Experiment]) -> Section:
    section = Section(
        "Against other solvers",
        "Each engine starts with an empty table, keeps it through the set, and has its answers "
        "checked. Start-up is not in the times. `first` in a name says how much of a set was run.",
    )
    rows, bars = [], []
    notes: dict[str, str] = {}
    for race in experiments:
        own, name = race.find("inarow"), race.name.split("/")[1]
        start = [
            plain(name),
            f"{own.counter('positions'):.0f}",
            f"{int(race.context['memory']) >> 20} MiB",
        ]
        start += [plain(race.context["threads"]), vectors_of(race), timing(own)]
        peers = [peer for peer in race.benchmarks.values() if peer is not own]
        if not peers:
            rows.append([*start, "", "", "", ""])
        for peer in peers:
            over = "> " if peer.counter("stopped") else ""
            ratio = time_in(peer, own.seconds)
            lead = over + times(ratio.value)
            startup = duration(peer.counter("startup_seconds"))
            rows.append(
                [*start, plain(peer.variant[0]), over + timing(peer), startup, f"**{lead}**"]
            )
            start = [""] * len(start)
            if peer is min(peers, key=lambda each: each.seconds):
                bars.append(
                    Bar(
                        f"{name} ({peer.variant[0]})",
                        ratio,
                        lead,
                        BLUE if ratio.value >= 1 else ORANGE,
                    )
                )
        notes |= {key[5:]: note for key, note in race.context.items() if key.startswith("peer_")}
    header = "Race | Positions | Memory | Threads | Vectors | inarow"
    section.blocks = [table(f"{header} | Peer | Its time | Its start-up | Ratio", rows)]
    section.blocks.append(
        "\n".join(f"- **{plain(name)}**: {plain(note)}" for name, note in notes.items())
    )
    if any(peer.counter("stopped") for race in experiments for peer in race.benchmarks.values()):
        section.introduction += " `>` marks a peer that was stopped unfinished."
    if bars:
        title = "How many times as fast inarow is as the fastest peer in each race"
        section.panels = [Bars(title, "peer's wall time ÷ inarow's", bars, marks_one=True)]
    return section
