"""Time one C program against Mesa and against nirlayout, in turn, and hold the medians to the goals.

Each figure is the median over several processes of the median of five samples. Memory is what malloc
has handed out and not got back when a pass ends.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from checks.support.context import Context
from checks.support.needs import GLSLANG, REFERENCE_MESA
from checks.support.paths import SHADERS
from checks.support.registry import check
from checks.support.report import Report

from .modules import compile_module
from .timing import FLAGS, SOURCES, Command, duration, kilobytes, medians, row

# How many times faster than Mesa each workload should be.
SPEED_GOALS = {
    "nested-std140-size": 100,
    "nested-std430-size": 100,
    "nested-std430-type": 100,
    "nested-bare-type": 100,
    "nested-attribute-slots": 10,
    "find-array": 3,
    "find-array-two-threads": 15,
    "find-struct": 0.9,
    "find-struct-two-threads": 4,
    "new-array": 1.5,
    "gather": 1.5,
    "simple-vector-type": 0.9,
    "simple-is-vector-or-scalar": 0.9,
    "simple-length": 0.9,
    "simple-bit-size": 0.9,
    "simple-attribute-slots": 0.9,
    "simple-component-slots": 0.9,
    "simple-contains-64bit": 0.9,
    "simple-natural-size": 0.9,
    "simple-std430-size": 0.9,
    "new-nested-struct": 0.8,
    "spirv-small": 1,
    "spirv-1MB": 10,
}
# The most memory that a workload may hold, as a multiple of Mesa's.
MEMORY_GOALS = {"new-nested-struct": 2}
# Ten times the input should cost about ten times as much. The rest allows for cache misses.
TENFOLD_LIMIT = 15
# glibc gives a large heap back between samples and keeps a small one, so only one size would fault its pages in.
KEEP_HEAP = ["env", f"MALLOC_TRIM_THRESHOLD_={1 << 30}", f"MALLOC_MMAP_THRESHOLD_={1 << 25}"]
DOUBLING_LIMIT_NS = 1e6
FUNCTIONS_IN_1MB = 205


class Figure(NamedTuple):
    nanoseconds: float
    held_bytes: float


class Bench:
    def __init__(self, context: Context, report: Report) -> None:
        self.mesa, self.ours = context.link_both("bench", sorted(SOURCES.glob("*.c")), *FLAGS)
        self.rounds, self.report = context.rounds, report

    def measure(self, *commands: Command) -> list[Figure]:
        return [Figure(*numbers) for numbers in medians(self.rounds, *commands)]

    def module(self, name: str, scale: int, functions: int = 0) -> Path:
        path = compile_module(self.ours.with_name(f"{name}.spv"), scale, functions)
        self.report.note(f"({name}: {kilobytes(path.stat().st_size)})")
        return path

    def against_mesa(self, name: str, floor: float) -> None:
        arguments: Command = [name]
        if name == "spirv-small":
            arguments = ["spirv", SHADERS / "xfb_block_vs_struct_array.vert.spv"]
        elif name == "spirv-1MB":
            arguments = ["spirv", self.module(name, 1, FUNCTIONS_IN_1MB)]
        mesa, ours = self.measure([self.mesa, *arguments], [self.ours, *arguments])

        speedup, goal = mesa.nanoseconds / ours.nanoseconds, SPEED_GOALS[name]
        times = [duration(figure.nanoseconds) for figure in (mesa, ours)]
        floors = [f"{figure.nanoseconds / floor:,.1f}" for figure in (mesa, ours)]
        self.report.expect(speedup >= goal, row(name, *times, *floors, f"{speedup:,.2f}x", f">= {goal}x"))
        if limit := MEMORY_GOALS.get(name):
            share = ours.held_bytes / mesa.held_bytes
            sizes = [kilobytes(figure.held_bytes) for figure in (mesa, ours)]
            cells = *sizes, "", "", f"{share:.2f}x", f"<= {limit}x"
            self.report.expect(share <= limit, row("  memory, ours to Mesa's", *cells))

    def growth(self, name: str, small: Command, large: Command) -> None:
        figures = self.measure([*KEEP_HEAP, self.ours, *small], [*KEEP_HEAP, self.ours, *large])
        for label, show, (before, after) in zip((name, "  memory"), (duration, kilobytes), zip(*figures)):
            cells = show(before), show(after), f"{after / before:.1f}x", f"<= {TENFOLD_LIMIT}x"
            self.report.expect(after / before <= TENFOLD_LIMIT, row(label, *cells))

    def interface_growth(self, name: str) -> None:
        small, large = (self.module(f"interface-{scale}x", scale) for scale in (1, 10))
        self.growth(name, ["interface", small], ["interface", large])

    def doubling(self, name: str) -> None:
        ((time, _),) = self.measure([self.ours, "doubling"])
        goal = f"< {DOUBLING_LIMIT_NS / 1e6:g} ms"
        self.report.expect(time < DOUBLING_LIMIT_NS, row(name, duration(time), "", "", goal))


@check("speed/mesa", REFERENCE_MESA | GLSLANG)
def beside_mesa(context: Context, report: Report) -> None:
    """types, layouts and the gather meet their speed goals beside Mesa, and grow linearly"""
    bench = Bench(context, report)
    report.note(f"load average {os.getloadavg()[0]:.1f}; the two-thread figures need two idle cores")

    if names := [name for name in SPEED_GOALS if context.workload in name]:
        floor = bench.measure([bench.ours, "floor"])[0].nanoseconds
        report.note(f"the floor, a call and a load, is {duration(floor)}")
        report.note(row("workload", "Mesa", "nirlayout", "Mesa/floor", "ours/floor", "speed-up", "goal"))
        for name in names:
            bench.against_mesa(name, floor)

    scaling: dict[str, Callable[[str], None]] = {
        "scale-interface": bench.interface_growth,
        "scale-10000-names": partial(bench.growth, small=["names-10000"], large=["names-100000"]),
        "scale-doubling-27-deep": bench.doubling,
    }
    if names := [name for name in scaling if context.workload in name]:
        report.note(row("nirlayout alone", "1x", "10x", "growth", "goal"))
        for name in names:
            scaling[name](name)
