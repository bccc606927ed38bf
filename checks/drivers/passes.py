"""A driver's shader beside Mesa's: as it is read, and after random passes."""

from collections import Counter
from functools import cache
from pathlib import Path

from checks.drivers.state import Answers, all_modules, build_both, compare
from checks.support.commands import attempt
from checks.support.context import Context
from checks.support.needs import CORPUS, REFERENCE_MESA, Needs
from checks.support.registry import check
from checks.support.report import Report

STEPS = "40"
STAGES = ("vert", "tesc", "tese", "geom", "mesh", "frag")
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--errors-for-leak-kinds=all", "--error-exitcode=1"]
# Mesa drops an instruction whose result nothing uses, and with it a flag or a variable that we keep.
EQUAL_SHARE = 0.97


@cache
def programs(context: Context) -> tuple[Path, Path]:
    return build_both(context, "seeded_passes")


def next_stage(module: Path) -> str:
    """The next shader of its pipeline, whose files differ only in the stage's suffix, or `-`."""
    stem, _, stage = module.stem.rpartition(".")
    later = STAGES[STAGES.index(stage) + 1 :] if stage in STAGES else ()
    paths = (module.with_name(f"{stem}.{other}.spv") for other in later if other != "mesh")
    return next((str(path) for path in paths if path.exists()), "-")


def false_zeros(answers: Answers) -> list[str]:
    """The fields that Mesa sets on a line for which we print none, or another value."""
    ours = Counter(answers.ours[0].split())
    names = {word.partition("=")[0] for word in Counter(answers.mesa[0].split()) - ours if "=" in word}
    larger = {word.partition("=")[0] for word in ours - Counter(answers.mesa[0].split())}
    return sorted(names - larger)


@check("drivers/fields", REFERENCE_MESA | CORPUS)
def fields(context: Context, report: Report) -> None:
    """every declared field of each variable and of info is Mesa's, for kernels too"""
    answers = compare(programs(context), (["0", "0", module, "-"] for module in all_modules(context)))
    differences = [text for one in answers if (text := one.difference())]
    report.note("\n".join(differences))
    equal = len(answers) - len(differences)
    report.expect(equal >= EQUAL_SHARE * len(answers), f"all is equal in {equal} of {len(answers)} modules")
    report.expect_none(
        (f"{one.arguments[2]}: {' '.join(names)}" for one in answers if (names := false_zeros(one))),
        "no field that Mesa sets is zero",
    )


@check("drivers/seeded-passes", REFERENCE_MESA | CORPUS | Needs(debian=("valgrind",)))
def seeded_passes(context: Context, report: Report) -> None:
    """random edits, copies, removals, sweeps, clones and round trips print the same, and read no freed memory"""
    jobs = [
        [STEPS, str(seed), str(module), next_stage(module)]
        for seed, module in enumerate(all_modules(context))
    ]
    answers = [one for one in compare(programs(context), jobs) if one.starts_equal()]
    report.expect(
        len(answers) >= 0.9 * len(jobs), f"{len(answers)} of {len(jobs)} shaders start as Mesa's do"
    )
    report.expect_none(
        (text for one in answers if (text := one.difference())), f"each prints the same after {STEPS} steps"
    )
    watched = [word for one in answers for word in one.arguments[1:]]
    outcome = attempt(*VALGRIND, programs(context)[1], STEPS, *watched)
    report.expect_success(outcome, "valgrind finds no fault and no leak in any of them")
