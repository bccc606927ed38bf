"""Running the programs of bench/, and printing their figures."""

import statistics
from collections.abc import Sequence

from checks.support.commands import Argument, run
from checks.support.paths import ROOT

SOURCES = ROOT / "bench"
# The same for both programs. Alignment keeps a 2 ns loop from depending on where it lands.
FLAGS = ["-O2", "-DNDEBUG", "-falign-functions=64", "-falign-loops=32", "-pthread"]

Command = Sequence[Argument]


def medians(rounds: int, *commands: Command) -> list[list[float]]:
    """For each command, the median of each number that it prints.

    The commands run in turn, so that a change in the machine's load meets them all.
    """
    outputs = [[run(*command).split() for command in commands] for _ in range(rounds)]
    return [[statistics.median(map(float, column)) for column in zip(*lines)] for lines in zip(*outputs)]


def duration(nanoseconds: float) -> str:
    for unit, size in ("ms", 1e6), ("us", 1e3):
        if nanoseconds >= 10 * size:
            return f"{nanoseconds / size:,.1f} {unit}"
    return f"{nanoseconds:,.2f} ns"


def kilobytes(size: float) -> str:
    return f"{size / 1000:,.0f} KB"


def row(name: str, *cells: str) -> str:
    return f"{name:30}" + "".join(f"{cell:>14}" for cell in cells)
