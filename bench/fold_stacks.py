"""Folds the output of `perf script` into one line a stack, for a flame graph.

The search is one recursive function with everything inlined into it. So the recursion is collapsed,
and the sampled address is expanded into the inlined functions that it lies in.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

FRAME = re.compile(r"\s*([0-9a-f]+) (.*) \((.*)\)$")
# Single instructions, whose frames would hide the functions that use them.
PRIMITIVE = re.compile(r"hwy::|std::|operator|_mm|__")


def short_name(symbol: str) -> str:
    """Drops template arguments, parameters, the return type and our namespace."""
    name = re.sub(r"operator(<<|>>|<=>|<=|>=|<|>|\(\))", "operator", symbol)
    changed = 1
    while changed:
        name, changed = re.subn(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}", "", name)
    words = name.replace(" const", "").replace("::::", "::").split()
    return words[-1].replace("inarow::", "").strip(":") if words else "unknown"


def inlined_frames(program: str, addresses: Iterable[int]) -> dict[int, list[str]]:
    """For each address, its functions from the outermost inwards."""
    lines = subprocess.run(
        ["addr2line", "--addresses", "--functions", "--inlines", "--demangle", "-e", program],
        input="".join(f"{address:x}\n" for address in addresses),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    frames = {}
    for block in ("\n" + lines).split("\n0x")[1:]:
        address, *rest = block.splitlines()
        frames[int(address, 16)] = [short_name(symbol) for symbol in reversed(rest[::2])]
    return frames


def load_address(program: str) -> int:
    """perf gives offsets into the file, and addr2line wants addresses."""
    headers = subprocess.run(
        ["readelf", "--program-headers", "--wide", program],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    return next(int(line.split()[2], 16) for line in headers.splitlines() if "LOAD" in line)


def main(program: str) -> None:
    base = load_address(program)
    samples: Counter[tuple[int | None, tuple[str, ...]]] = Counter()
    for block in sys.stdin.read().split("\n\n"):
        frames = [match.groups() for line in block.splitlines() if (match := FRAME.match(line))]
        if not frames:
            continue
        address = int(frames[0][0], 16)
        is_ours = Path(frames[0][2]).name == Path(program).name
        leaf = (address if address >= base else address + base) if is_ours else None
        samples[leaf, tuple(symbol for _, symbol, _ in reversed(frames))] += 1

    inlined = inlined_frames(program, {leaf for leaf, _ in samples if leaf is not None})
    stacks: Counter[str] = Counter()
    for (leaf, symbols), count in samples.items():
        names = [short_name(symbol) for symbol in symbols]
        if leaf is not None:
            names += inlined[leaf][1:]
        kept = dict.fromkeys(name for name in names if not PRIMITIVE.match(name))
        stacks[";".join(kept) or "unknown"] += count
    for stack, count in sorted(stacks.items()):
        print(stack, count)


if __name__ == "__main__":
    main(sys.argv[1])
