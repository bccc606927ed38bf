"""Piglit on llvmpipe."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import TypedDict

from checks.support.commands import defined_symbols, run
from checks.support.report import Report

from .side import Side
from .suite import inside_mesa
from .workspace import Workspace

GROUP_NAMES = [
    "arb_gl_spirv",
    "arb_enhanced_layouts",
    "transform_feedback",
    "arb_uniform_buffer_object",
    "arb_shader_storage_buffer_object",
    "arb_arrays_of_arrays",
]
GROUPS = [*(f"--include-tests={name}" for name in GROUP_NAMES), "quick"]
GLSLPARSER = ["glslparser"]
PASS_FLOOR = 1000
CACHE_HIT = "loading shader program meta data from cache"


class Run(TypedDict):
    verdicts: dict[str, str]  # A test with subtests has a verdict for each of them instead of its own.
    commands: dict[str, str]  # Of the tests that passed.
    drivers: dict[str, int]  # How many processes loaded each libgallium.
    cache_hits: int  # How many tests took a program from the shader cache.


def _run(work: Workspace, selection: list[str], environment: Mapping[str, str], side: Side) -> Run:
    folder = work.scratch(f"piglit-{side.name}")
    tracing = {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(folder / "loader")}
    options = ["--all-concurrent", "--platform=surfaceless_egl", "--timeout=600", "--log-level=dummy"]
    env = {**side.gl_environment(), **environment, **tracing, "PIGLIT_COMPRESSION": "none"}
    run("piglit", "run", *options, *selection, folder / "results", env=env, cwd=folder)

    result = Run(verdicts={}, commands={}, drivers={}, cache_hits=0)
    for name, test in json.loads((folder / "results/results.json").read_text())["tests"].items():
        subtests = {
            f"{name}@{key}": verdict for key, verdict in test["subtests"].items() if key != "__type__"
        }
        result["verdicts"].update(subtests or {name: test["result"]})
        if test["result"] == "pass":
            result["commands"][name] = test["command"]
            result["cache_hits"] += CACHE_HIT in test["err"]
            if subtests:
                # Or a crash after the last subtest would go unseen.
                result["verdicts"].setdefault(name, "pass")

    drivers: Counter[str] = Counter()
    for trace in folder.glob("loader.*"):
        # A trace is named by its process id, which a long run reuses.
        for process in trace.read_text().split("transferring control:"):
            drivers.update(set(re.findall(r"calling init: (.*(?:libgallium.*|_dri)\.so)", process)))
        trace.unlink()
    result["drivers"] = dict(drivers)
    return result


def baseline(work: Workspace, selection: list[str]) -> Run:
    question = f"piglit-{zlib.crc32(' '.join(selection).encode()):08x}"
    return work.stock.remembered(question, partial(_run, work, selection, {}))


def _summary(result: Run) -> str:
    return ", ".join(
        f"{count} {verdict}" for verdict, count in Counter(result["verdicts"].values()).most_common()
    )


def _compare(work: Workspace, report: Report, title: str, stock: Run, ours: Run) -> None:
    report.note(f"stock: {_summary(stock)}\nours:  {_summary(ours)}")
    stock_passes, our_passes = (
        {name for name, verdict in result["verdicts"].items() if verdict == "pass"}
        for result in (stock, ours)
    )
    lost = (f"{name}: {ours['verdicts'].get(name, 'missing')}" for name in stock_passes - our_passes)
    report.expect_none(lost, f"{title}: no pass is lost")
    report.expect(len(our_passes) > PASS_FLOOR, f"{title}: over {PASS_FLOOR} pass ({len(our_passes)})")

    # With a wrong library path the system's Mesa answers, and passes too.
    for side, result in zip(work.sides, (stock, ours), strict=True):
        loads = result["drivers"].get(str(side.llvmpipe), 0)
        holds_ours = any("nirlayout" in name for name in defined_symbols(side.llvmpipe))
        report.expect(
            len(result["drivers"]) == 1
            and loads >= len(result["commands"])
            and holds_ours == (side is work.ours),
            f"{title}: all {loads} processes of {side.name} loaded its driver,"
            f" which has {'' if side is work.ours else 'no '}nirlayout in it",
            f"loaded: {result['drivers']}; nirlayout in it: {holds_ours}",
        )


@inside_mesa("piglit", ci=True)
def check_groups(work: Workspace, report: Report) -> None:
    """piglit's layout and transform-feedback groups lose no pass"""
    _compare(work, report, "groups", baseline(work, GROUPS), _run(work, GROUPS, {}, work.ours))


@inside_mesa("glslparser")
def check_glslparser(work: Workspace, report: Report) -> None:
    """piglit's glslparser profile loses no pass"""
    _compare(work, report, "glslparser", baseline(work, GLSLPARSER), _run(work, GLSLPARSER, {}, work.ours))


@inside_mesa("shader-cache")
def check_shader_cache(work: Workspace, report: Report) -> None:
    """piglit's groups pass while filling the shader cache, and again from it"""
    caching = {
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(work.scratch("shader-cache")),
        "MESA_GLSL": "cache_info",
    }
    stock = baseline(work, GROUPS)
    cold, warm = (_run(work, GROUPS, caching, work.ours) for _ in range(2))
    _compare(work, report, "cold cache", stock, cold)
    _compare(work, report, "warm cache", stock, warm)
    report.expect(
        warm["cache_hits"] > max(cold["cache_hits"], len(warm["commands"]) // 3),
        f"the warm run read the cache ({warm['cache_hits']} of {len(warm['commands'])} passing programs,"
        f" against {cold['cache_hits']} when cold)",
    )
