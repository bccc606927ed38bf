"""Build the parity program against Mesa and against nirlayout, and show where their answers differ."""

import difflib
from pathlib import Path

from checks.support.commands import Failure, attempt, each, run
from checks.support.context import Context
from checks.support.needs import REFERENCE_MESA, REFERENCE_VERSION
from checks.support.paths import ROOT, SHADERS
from checks.support.registry import check
from checks.support.report import Report

SOURCES = ROOT / "ctests/parity"
RECORD = SOURCES / f"mesa-{REFERENCE_VERSION}.record"
# These break rules that Mesa checks only in its assertions.
ASSERTING_CHUNKS = ("rule-breaking/", "spirv/bad_")
SHOWN_LINES = 12


def answer(program: Path, command: str, chunk: str) -> str:
    """What the program prints, with its last words if it dies."""
    result = attempt(program, command, SHADERS, chunk)
    return result.stdout + (
        f"{result.stderr}died with status {result.returncode}\n" if result.returncode else ""
    )


def first_difference(mesa: Path, ours: Path, chunk: str) -> str:
    expected, actual = (answer(program, "print", chunk).splitlines() for program in (mesa, ours))
    first = next((i for i, pair in enumerate(zip(expected, actual)) if pair[0] != pair[1]), None)
    if first is None:
        first = min(len(expected), len(actual))
    case = next((line for line in reversed(expected[:first]) if line.startswith("case ")), "")
    window = slice(max(first - 2, 0), first + SHOWN_LINES)
    lines = difflib.unified_diff(expected[window], actual[window], "mesa", "nirlayout", lineterm="", n=2)
    return "\n   ".join([f"{chunk}, line {first + 1} {case}", *lines])


@check("parity", REFERENCE_MESA, ci=True)
def parity(context: Context, report: Report) -> None:
    """one C program prints the same against Mesa and against nirlayout

    With --assertions it also proves that the program asks only what Mesa defines.
    """
    mesa, ours = context.link_both("parity", sorted(SOURCES.glob("*.c")))
    chunks = run(mesa, "list", SHADERS).split()
    if context.assertions:
        chunks = [chunk for chunk in chunks if not chunk.startswith(ASSERTING_CHUNKS)]
        report.skip(f"{' and '.join(ASSERTING_CHUNKS)}* trip Mesa's assertions on purpose")
    digests = each(lambda chunk: run(mesa, "digest", SHADERS, chunk), chunks)
    if context.record:
        if context.assertions:
            raise Failure("--record needs every chunk, so it cannot be given with --assertions")
        RECORD.write_text("".join(digests))

    our_digests = each(lambda chunk: answer(ours, "digest", chunk), chunks)
    differing = [chunk for chunk, one, other in zip(chunks, digests, our_digests) if one != other]
    report.expect_none(
        (first_difference(mesa, ours, chunk) for chunk in differing),
        f"all {len(chunks)} chunks of answers are Mesa's",
    )
    report.expect(
        bool(digests) and set(digests) <= set(RECORD.read_text().splitlines(keepends=True)),
        f"{RECORD.name} holds Mesa's answers",
        "It is stale: run again with --record.",
    )
