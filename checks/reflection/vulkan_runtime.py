"""Compare shader->info with what Mesa's Vulkan runtime gives, for each module of the corpus."""

from collections import Counter
from pathlib import Path

from checks.support.commands import (
    attempt,
)
from checks.support.context import Context
from checks.support.needs import (
    CORPUS,
    REFERENCE_MESA,
)
from checks.support.registry import check
from checks.support.report import Report

HERE = Path(__file__).resolve().parent
# A mask may have more bits than Mesa's, which drops a load whose result nothing uses.
EQUAL_SHARE = 0.98
MAIN_MASKS = ("inputs_read", "outputs_written")

Fields = dict[tuple[str, str], int]


def fields(program: Path, module: Path) -> Fields | None:
    result = attempt(program, module)
    if result.returncode != 0:
        return None
    return {(kind, name): int(value, 16) for kind, name, value in map(str.split, result.stdout.splitlines())}


@check("reflection/vulkan-runtime", REFERENCE_MESA | CORPUS)
def vulkan_runtime(context: Context, report: Report) -> None:
    """shader->info is what Mesa's Vulkan runtime gives"""
    mesa, ours = context.link_both("print-info", [HERE / "print_info.c"])
    tally: Counter[str] = Counter()
    wrong = []
    for module in context.modules:
        expected = fields(mesa, module)
        if expected is None:
            tally["not compared, since Mesa refuses them"] += 1
            continue
        actual = fields(ours, module) or {}
        tally["compared"] += 1
        tally["equal"] += all(actual.get(("mask", name)) == expected["mask", name] for name in MAIN_MASKS)
        for (kind, name), theirs in expected.items():
            mine = actual.get((kind, name))
            if mine is None or (theirs & ~mine if kind == "mask" else theirs != mine):
                wrong.append(f"{module}: {name} is {mine and hex(mine)}, and Mesa's {theirs:#x}")
            elif mine != theirs:
                tally[f"with more bits in {name}"] += 1

    report.tally(tally)
    share = tally["equal"] / max(tally["compared"], 1)
    report.expect(share >= EQUAL_SHARE, f"{' and '.join(MAIN_MASKS)} are equal on {share:.2%}")
    report.expect_none(wrong, "every mode and size is Mesa's, and no mask lacks a bit of Mesa's")
