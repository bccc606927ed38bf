"""Instructions that whole shader tests execute, counted by callgrind."""

import re
import shlex
from functools import partial
from pathlib import Path
from typing import TypedDict

from checks.support.commands import Failure, each, run
from checks.support.report import Report

from . import piglit
from .side import Side, llvm_libraries
from .suite import inside_mesa
from .workspace import Workspace

TEST_COUNT = 20
# LLVM's own count moves with the addresses of a build, by about 0.05%.
ALLOWED_EXCESS = 0.002


class Cost(TypedDict):
    process: int
    nirlayout: int  # In functions with nirlayout in their name: its C entry points are not among them.


def _chosen_tests(work: Workspace) -> list[str]:
    """Evenly spaced through the shader tests of the groups that pass on stock, so that nobody picks them."""
    commands = piglit.baseline(work, piglit.GROUPS)["commands"]
    candidates = [commands[name] for name in sorted(commands) if ".shader_test" in commands[name]]
    count = work.cases or TEST_COUNT
    if len(candidates) < count:
        raise Failure(f"only {len(candidates)} shader tests pass on stock")
    return [candidates[index * len(candidates) // count] for index in range(count)]


def _read_profile(profile: Path) -> Cost:
    cost = Cost(process=0, nirlayout=0)
    in_nirlayout = after_call = False
    for line in profile.read_text(errors="replace").splitlines():
        if line.startswith("fn="):
            in_nirlayout = "nirlayout" in line
        # The figure after a call is the callee's, which has its own lines.
        elif (own := re.fullmatch(r"\d+ (\d+)", line)) and not after_call:
            cost["process"] += int(own[1])
            cost["nirlayout"] += int(own[1]) * in_nirlayout
        after_call = line.startswith("calls=")
    return cost


def _measure_one(env: dict[str, str], profile: Path, command: str) -> Cost:
    options = [f"--callgrind-out-file={profile}", "--compress-strings=no", "--compress-pos=no"]
    output = run("valgrind", "--tool=callgrind", *options, *shlex.split(command), env=env, cwd=profile.parent)
    if '"result": "pass"' not in output:
        raise Failure(f"{command} does not pass under callgrind:\n{output}")
    return _read_profile(profile)


def _measure(work: Workspace, side: Side) -> list[Cost]:
    folder = work.scratch(f"callgrind-{side.name}")
    # Without rasteriser threads the count repeats from run to run. LLVM hashes its own addresses, so it
    # is loaded first: after the driver, its count would depend on the driver's size.
    env = {**side.gl_environment(), "LP_NUM_THREADS": "0", "LD_PRELOAD": llvm_libraries(side.llvmpipe)}
    return each(
        lambda test: _measure_one(env, folder / f"{test[0]}.out", test[1]), enumerate(_chosen_tests(work))
    )


def _total(costs: list[Cost]) -> Cost:
    return Cost(
        process=sum(cost["process"] for cost in costs),
        nirlayout=sum(cost["nirlayout"] for cost in costs),
    )


@inside_mesa("callgrind")
def check_callgrind(work: Workspace, report: Report) -> None:
    """20 of piglit's shader tests execute at most 0.2% more instructions than on stock"""
    costs = [
        side.remembered(f"callgrind-{work.cases or TEST_COUNT}", partial(_measure, work))
        for side in work.sides
    ]
    stock, ours = map(_total, costs)
    report.expect(
        all(cost["nirlayout"] for cost in costs[1]) and not stock["nirlayout"],
        f"every test ran nirlayout's functions on our side ({ours['nirlayout']:,} instructions), none on stock",
    )
    report.expect(
        ours["process"] <= stock["process"] * (1 + ALLOWED_EXCESS),
        f"at most {ALLOWED_EXCESS:.1%} more instructions than stock: {ours['process']:,} against {stock['process']:,}"
        f" ({ours['process'] / stock['process'] - 1:+.2%})",
    )
