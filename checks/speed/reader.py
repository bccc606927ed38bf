"""Time the SPIR-V reader beside SPIRV-Cross on the corpus, and on modules that grow.

Each figure is the median over several processes of the least CPU time of five passes.
"""

from functools import cache
from pathlib import Path

from checks.support.commands import succeeds
from checks.support.context import Context
from checks.support.needs import CORPUS, Needs
from checks.support.registry import check
from checks.support.report import Report

from . import shapes
from .timing import SOURCES, Command, duration, medians, row

# SPIRV-Reflect is the fastest other reader. On the corpus, twice its speed is this many times SPIRV-Cross's.
SPEED_GOAL = 3.2
# Ten times the input should cost about ten times as much. The rest allows for cache misses.
TENFOLD_LIMIT = 16
SIZES = (1000, 10000)
SPIRV_CROSS = Needs(debian=("g++", "libspirv-cross-c-shared-dev"))
# The first argument of bench/spirv/read.cc.
READERS = ("spirv-cross", "nirlayout", "nirlayout-cold", "restore", "restore-cold")


@cache
def build_program(context: Context) -> Path:
    program = context.scratch("reader") / "read"
    return context.nirlayout.link([SOURCES / "spirv/read.cc"], program, "-lspirv-cross-c-shared")


@check("speed/reader", SPIRV_CROSS | CORPUS)
def beside_spirv_cross(context: Context, report: Report) -> None:
    """the SPIR-V reader is at least 3.2 times as fast as SPIRV-Cross, and restoring is faster still"""
    program = build_program(context)
    modules = [path for path in context.modules if succeeds(program, "spirv-cross", path)]
    report.note(f"{len(modules)} modules; SPIRV-Cross refuses {len(context.modules) - len(modules)} more")
    commands: list[Command] = [[program, reader, *modules] for reader in READERS]
    figures = medians(context.rounds, *commands)
    times = {reader: figure[0] / len(modules) for reader, figure in zip(READERS, figures)}
    for reader, time in times.items():
        report.note(row(reader, f"{time / 1000:.2f} us", f"{times['spirv-cross'] / time:.2f}x"))
    speedup = times["spirv-cross"] / times["nirlayout"]
    report.expect(speedup >= SPEED_GOAL, f"the reader is at least {SPEED_GOAL}x SPIRV-Cross ({speedup:.2f}x)")
    for cache_state in ("", "-cold"):
        gain = times[f"nirlayout{cache_state}"] / times[f"restore{cache_state}"]
        report.expect(gain > 1, f"restore{cache_state} is faster than reading the SPIR-V ({gain:.2f}x)")


@check("speed/reader-growth", SPIRV_CROSS)
def growth(context: Context, report: Report) -> None:
    """the reader's time is linear on modules that could make it quadratic"""
    program = build_program(context)
    report.note(row("shape", "1x", "10x", "growth", "goal"))
    for shape in shapes.SHAPES:
        paths = [program.with_name(f"{shape.__name__}-{size}.spv") for size in SIZES]
        for path, size in zip(paths, SIZES):
            path.write_bytes(shapes.build(shape, size))
        (small, *_), (large, *_) = medians(context.rounds, *((program, "nirlayout", path) for path in paths))
        cells = duration(small), duration(large), f"{large / small:.1f}x", f"<= {TENFOLD_LIMIT}x"
        report.expect(large / small <= TENFOLD_LIMIT, row(shape.__name__, *cells))
