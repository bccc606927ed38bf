"""The instructions that llvmpipe spends in the replaced functions over whole shader tests, by callgrind."""

import re
import shlex
from collections import Counter
from functools import partial
from pathlib import Path

from checks.support.commands import Failure, defined_symbols, each, run
from checks.support.report import Report

from . import piglit
from .applying import REPLACED_SOURCES, objects_of
from .side import Side
from .suite import inside_mesa
from .workspace import Workspace

TEST_COUNT = 12
GOAL = 1.25
# Where in each stretch of the list of tests one is taken. The second set was not used for tuning.
SETS = {"first": 0.0, "second": 0.25}
MOST_SHOWN = 12


def _chosen_tests(work: Workspace, phase: float) -> list[str]:
    """Evenly spaced through the shader tests of the groups that pass on stock, so that nobody picks them."""
    commands = piglit.baseline(work, piglit.GROUPS)["commands"]
    candidates = [commands[name] for name in sorted(commands) if ".shader_test" in commands[name]]
    count = work.cases or TEST_COUNT
    if len(candidates) < 2 * count:
        raise Failure(f"only {len(candidates)} shader tests pass on stock")
    return [candidates[int((index + phase) * len(candidates) / count)] for index in range(count)]


def _calls_into(profile: Path, entries: set[str], inside: set[str]) -> Counter[str]:
    """The inclusive cost of the calls to each of the `entries` from functions that are not `inside`."""
    costs: Counter[str] = Counter()
    caller = callee = ""
    lines = iter(profile.read_text(errors="replace").splitlines())
    for line in lines:
        if line.startswith("fn="):
            caller = line[3:]
        elif line.startswith("cfn="):
            callee = line[4:]
        elif line.startswith("calls=") and callee in entries and caller not in inside:
            costs[callee] += int(next(lines).split()[1])
    return costs


def _profile(side: Side, profile: Path, command: str) -> Path:
    options = ["--compress-strings=no", "--compress-pos=no", "--demangle=no", "--separate-recs=1"]
    callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", *options]
    # Without rasteriser threads the count repeats from run to run.
    env = {**side.gl_environment(), "LP_NUM_THREADS": "0"}
    output = run(*callgrind, *shlex.split(command), env=env, cwd=profile.parent)
    if '"result": "pass"' not in output:
        raise Failure(f"{command} does not pass under callgrind:\n{output}")
    return profile


def _measure(work: Workspace, name: str, side: Side) -> dict[str, int]:
    objects = objects_of(
        work, side, REPLACED_SOURCES if side is work.stock else {"nirlayout", "mesa_gather.c"}
    )
    inside = set(defined_symbols(*objects))
    entries = {
        name for name in defined_symbols("--extern-only", *objects) if not re.match("nirlayout_", name)
    }
    folder = work.scratch(f"real-mix-{name}-{side.name}")
    tests = enumerate(_chosen_tests(work, SETS[name]))
    profiles = each(lambda test: _profile(side, folder / f"{test[0]}.out", test[1]), tests)
    return dict(sum((_calls_into(profile, entries, inside) for profile in profiles), Counter()))


@inside_mesa("real-mix")
def check_real_mix(work: Workspace, report: Report) -> None:
    """over whole shader tests, Mesa's C takes at least 1.25 times the library's instructions"""
    for name, phase in SETS.items():
        question = f"real-mix-{phase}-{work.cases or TEST_COUNT}"
        stock, ours = (
            Counter(side.remembered(question, partial(_measure, work, name))) for side in work.sides
        )
        report.note(f"{'':44}{'Mesa':>11}{'ours':>11}")
        for function, _ in (stock | ours).most_common(MOST_SHOWN):
            report.note(f"{function:44}{stock[function]:11,}{ours[function]:11,}")
        ratio = stock.total() / ours.total()
        figures = f"{stock.total():,} instructions against {ours.total():,}"
        report.expect(ratio >= GOAL, f"on the {name} set of tests, {figures}: {ratio:.2f}x (goal {GOAL})")
