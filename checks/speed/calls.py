"""Measure every function that both Mesa and nirlayout have, with the workloads of bench/calls."""

import re
import statistics
from collections import defaultdict
from pathlib import Path

from checks.support.commands import defined_symbols, each, run
from checks.support.context import Context
from checks.support.needs import REFERENCE_MESA, Needs
from checks.support.registry import check
from checks.support.report import Report

from .timing import FLAGS, SOURCES

NEEDS = REFERENCE_MESA | Needs(debian=("valgrind",))
WORKLOADS = sorted(SOURCES.glob("calls/*.c"))
# Mesa's cost over ours.
GOAL, MEAN_GOAL = 0.9, 1.5
OWN_GOALS = {
    # The shader cache checks what it reads and is portable, and Mesa's is neither.
    "nir_serialize": 0.3,
    "nir_deserialize": 0.3,
    # Mesa's does nothing in a build without assertions.
    "nir_validate_shader": 0.0,
}
# Answers that come this much sooner would swamp the mean.
LEFT_OUT_OF_MEAN = 100
# A test for NULL or a range adds this many instructions, and no time that can be measured.
FREE_INSTRUCTIONS = 4
# One cycle, which a call gains or loses by where the linker puts it.
FREE_NANOSECONDS = 0.3
# Mesa has another function by this name, in the releases since the classic gather.
NAMESAKES = {"nir_gather_xfb_info"}

# The cost of one call, by `function/input/size`.
Costs = dict[str, float]


def link(context: Context) -> tuple[Path, Path]:
    return context.link_both("calls", WORKLOADS, *FLAGS)


def figures(context: Context, *command: str | Path) -> Costs:
    lines = run(*command, *context.sizes.split(",")).splitlines()
    return {name: float(figure) for name, figure in map(str.split, lines)}


def function_of(workload: str) -> str:
    return workload.partition("/")[0]


def short_of_goal(mesa: Costs, ours: Costs) -> list[str]:
    return [name for name in ours if mesa[name] / ours[name] < OWN_GOALS.get(function_of(name), GOAL)]


def judge(report: Report, unit: str, mesa: Costs, ours: Costs, verbose: bool, slack: float) -> None:
    ratios = {
        name: mesa[name] / ours[name] for name in sorted(ours, key=lambda name: mesa[name] / ours[name])
    }
    short = sorted(short_of_goal(mesa, ours), key=ratios.__getitem__)
    missed = [name for name in short if ours[name] > mesa[name] + slack]
    report.note(f"{'function/input/size, in ' + unit:66}{'Mesa':>11}{'nirlayout':>11}{'ratio':>10}")
    for name in ratios if verbose else dict.fromkeys([*missed, *list(ratios)[:5], *list(ratios)[-5:]]):
        mark = "  below its goal" * (name in missed)
        report.note(f"{name:66}{mesa[name]:11,.1f}{ours[name]:11,.1f}{ratios[name]:9,.2f}x{mark}")

    report.note(f"{len(ratios)} workloads of {len(set(map(function_of, ratios)))} functions")
    within = f"{len(short) - len(missed)} more are within {slack} {unit} of Mesa"
    report.expect(
        not missed, f"{len(ratios) - len(short)} reach their goal, {within}, and {len(missed)} do neither"
    )
    mean = statistics.geometric_mean(ratio for ratio in ratios.values() if ratio < LEFT_OUT_OF_MEAN)
    claim = f"the geometric mean of those under {LEFT_OUT_OF_MEAN}x is {mean:.2f}x, and its goal {MEAN_GOAL}x"
    report.expect(mean >= MEAN_GOAL, claim)


@check("speed/calls", NEEDS)
def times(context: Context, report: Report) -> None:
    """every call takes about Mesa's time or less"""
    programs = link(context)
    pairs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    mesa: Costs = {}
    ours: Costs = {}

    def measure(pattern: str) -> None:
        """The programs run in turn, and the turn with the median ratio counts: the machine's speed varies."""
        first, second = (figures(context, program, "time", pattern) for program in programs)
        for name in first:
            pairs[name].append((first[name], second[name]))
            pairs[name].sort(key=lambda pair: pair[0] / pair[1])
            mesa[name], ours[name] = pairs[name][(len(pairs[name]) - 1) // 2]

    for _ in range(context.rounds):
        measure(context.workload)
    # Alone, a workload's two sides run milliseconds apart, which settles whether it really falls short.
    for name in short_of_goal(mesa, ours) * context.rounds:
        measure(name)
    judge(report, "ns", mesa, ours, context.verbose, FREE_NANOSECONDS)


@check("speed/call-instructions", NEEDS)
def instructions(context: Context, report: Report) -> None:
    """every call takes about Mesa's instructions or fewer, which a busy machine cannot move"""

    def count(program: Path) -> Costs:
        dumps = program.with_suffix(".callgrind")
        callgrind = ["valgrind", "--tool=callgrind", "--combine-dumps=yes", f"--callgrind-out-file={dumps}"]
        calls = figures(context, *callgrind, program, "count", context.workload)
        totals = re.findall(r"^totals: (\d+)", dumps.read_text(), re.MULTILINE)
        return {name: int(total) / calls[name] for name, total in zip(calls, totals)}

    mesa, ours = each(count, link(context))
    judge(report, "instructions", mesa, ours, context.verbose, FREE_INSTRUCTIONS)


@check("speed/coverage", NEEDS, ci=True)
def coverage(context: Context, report: Report) -> None:
    """every exported function that Mesa also has is in the benchmark"""
    program = context.nirlayout.link(WORKLOADS, context.scratch("calls-coverage") / "list", "-O0")
    timed = {function_of(line) for line in run(program, "list", "", "1").splitlines()}
    symbols = defined_symbols("--extern-only", context.build / "libnirlayout.a")
    exported = {name for name, symbol in symbols.items() if symbol.kind == "T"}

    # Mesa's may be inline or a macro, so its headers are asked, and not its libraries.
    mesa, source = context.stock_mesa, program.with_name("headers.c")
    source.write_text('#include "mesa_reference.h"\n#include "nir_serialize.h"\n')
    headers = run(*mesa.compile_command(is_cpp=False), "-E", "-dD", source, cwd=mesa.build)
    shared = (exported & set(re.findall(r"(\w+)\s*\(", headers))) - NAMESAKES
    report.expect(len(shared) > len(exported) / 2, f"Mesa has {len(shared)} of our {len(exported)} functions")
    report.expect_none(shared - timed, "each of them has a workload in bench/calls")
