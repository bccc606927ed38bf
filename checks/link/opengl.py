"""Compares `nirlayout xfb --varyings` with llvmpipe's GLSL linker, on seeded shaders and lists."""

import multiprocessing
import os
import struct
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

from checks.inside_mesa.suite import DRIVER_BUILD, stock_workspace
from checks.support.context import Context
from checks.support.needs import CHOSEN_MESA, Needs
from checks.support.registry import check
from checks.support.report import Report
from checks.support.spirv import compile_glsl

from . import gl, glsl_cases

CASES = 2000
# The specification refuses these lists, as we do, but Mesa links them.
DEPARTURES = [
    (["cells", "cells[1]"], "captured-twice"),
    (["cells", *["gl_SkipComponents4"] * 40], "limit"),
    (["cells[]"], "unknown-name"),
]
DEPARTURE_SOURCE = (
    "#version 450\nlayout(location = 0) out float cells[2];\nvoid main() { cells = float[](0, 1); }"
)


class Comparison:
    def __init__(self, context: Context) -> None:
        self.inspect, self.module = context.inspect, context.scratch("link-opengl") / "case.spv"
        self.driver = gl.Driver()

    def both(self, stage: str, source: str, names: list[str], separate: bool) -> tuple[Any, gl.Linked | str]:
        glsl = self.module.with_suffix(f".{stage}")
        glsl.write_text(source)
        compile_glsl(glsl, self.module, "-G")
        components = gl.MAX_SEPARATE_COMPONENTS if separate else gl.MAX_INTERLEAVED_COMPONENTS
        options = [
            f"--varyings={','.join(names)}",
            f"--max-buffers={self.driver.limit(gl.MAX_BUFFERS)}",
            f"--max-components={self.driver.limit(components)}",
            *["--separate"] * separate,
        ]
        status, ours = self.inspect("xfb", *options, self.module)
        assert status == bool(ours["list_errors"]), ours
        return ours, self.driver.link(stage, source, names, separate)


def link_differences(ours: Any, theirs: gl.Linked | str) -> Iterator[str]:
    if isinstance(theirs, str) or ours["list_errors"]:
        if isinstance(theirs, str) != bool(ours["list_errors"]):
            yield f"verdicts: {ours['list_errors']} against {theirs if isinstance(theirs, str) else 'linked'}"
        return
    strides = {buffer["buffer"]: buffer["stride"] for buffer in ours["buffers"]}
    if strides != theirs.strides:
        yield f"strides: {strides} against {theirs.strides}"
    for own, other in zip(ours["varyings"], theirs.varyings, strict=True):
        # OpenGL gives no place for a skip or for gl_NextBuffer.
        fields = 4 if own["type"] else 2
        if [own["gl_type"], own["size"], own["buffer"], own["offset"]][:fields] != other[:fields]:
            yield f"{own} against {other}"


def place_differences(ours: Any, case: glsl_cases.Case) -> Iterator[str]:
    for capture in (capture for buffer in ours["buffers"] for capture in buffer["captures"]):
        if 4 * capture["slot"] + capture["component"] != case.places[capture["path"]]:
            yield f"{capture} is not at {divmod(case.places[capture['path']], 4)}"


def data_differences(ours: Any, theirs: gl.Linked | str) -> Iterator[str]:
    if isinstance(theirs, str):
        return
    for buffer in ours["buffers"]:
        for capture in buffer["captures"]:
            code = {"d": "d", "i": "i", "u": "I"}.get(capture["type"][0], "f")
            first = 4 * capture["slot"] + capture["component"]
            expected = tuple(range(first, first + capture["components"], 2 if code == "d" else 1))
            found = struct.unpack_from(
                f"={len(expected)}{code}", theirs.data[buffer["buffer"]], capture["offset"]
            )
            if found != expected:
                yield f"{capture['path']} should hold {expected}, but holds {found}"


class Findings(NamedTuple):
    driver: str
    tally: Counter[str]
    differences: list[str]
    drawn_wrongly: list[str]
    lost_departures: list[str]


def compare_cases(context: Context) -> Findings:
    comparison = Comparison(context)
    found = Findings(comparison.driver.name, Counter(), [], [], [])
    for case in map(glsl_cases.draw, range(context.cases or CASES)):
        ours, theirs = comparison.both(case.stage, case.source, case.names, case.separate)
        found.tally[ours["list_errors"][0]["rule"] if ours["list_errors"] else "valid"] += 1
        if differences := [*link_differences(ours, theirs), *place_differences(ours, case)]:
            found.differences.append(
                "\n   ".join([f"seed {case.seed}, {case.stage}, {case.names}:", *differences])
            )
        # The shader wrote what we expect, so other data is the driver's own fault.
        elif wrong := next(data_differences(ours, theirs), None):
            found.drawn_wrongly.append(f"seed {case.seed}: in llvmpipe's buffer, {wrong}")

    for names, rule in DEPARTURES:
        ours, theirs = comparison.both("vert", DEPARTURE_SOURCE, names, False)
        if [error["rule"] for error in ours["list_errors"]] != [rule] or isinstance(theirs, str):
            found.lost_departures.append(rule)
    return found


@check("link/opengl", DRIVER_BUILD | Needs(mesa=(CHOSEN_MESA,)))
def opengl(context: Context, report: Report) -> None:
    """capture lists agree with stock llvmpipe's linker, on seeded shaders"""
    work = stock_workspace(context)
    os.environ.update(work.stock.gl_environment())
    # The loader reads its library path only when a process starts.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        found = pool.submit(compare_cases, context).result()

    report.expect(
        "llvmpipe" in found.driver and work.version in found.driver, f"the driver is {found.driver}"
    )
    report.tally(found.tally)
    report.note(f"llvmpipe links {len(found.drawn_wrongly)} valid lists as we do, but draws other values")
    for line in found.drawn_wrongly if context.verbose else []:
        report.note(line)
    report.expect_none(
        found.differences, f"all {found.tally.total()} lists get llvmpipe's verdict and layout"
    )
    report.expect_none(found.lost_departures, "the manual's departures from Mesa hold")
