"""The last release's manual, harnesses and examples, with only the library and its headers swapped."""

from dataclasses import replace
from pathlib import Path

from checks.follow.trees import editable
from checks.inside_mesa.applying import tree_differences
from checks.support.commands import attempt, describe, each, run
from checks.support.context import Context
from checks.support.needs import GLSLANG, LAVAPIPE, REFERENCE_SOURCE, Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

from .changes import CORRECTED_CASES
from .checkout import HISTORY, RELEASE, check_out, upgraded_release

# The sources under ctests/ of each of its harnesses, and the folder under tests/shaders that it runs in.
HARNESSES = {
    **{
        name: ([f"standalone/{name}.c"], "")
        for name in (
            *("abi", "byte_order", "classic", "dead_variables", "equal_bytes"),
            *("extensions", "ralloc", "shader_cache", "stacks", "threads"),
        )
    },
    "refusals": (["common/refused_captures.c", "common/refused_types.c"], ""),
    "reflect": (["reflect/host_facts.c", "reflect/interface.c"], "reflect"),
    "pipeline": (["link/pipeline.c", "link/layout.c"], ""),
    "blocks": (["blocks/blocks.c"], "blocks"),
}
# The manual's test would skip a page that runs one of these if it were missing.
MANUAL_TOOLS = GLSLANG | Needs(debian=("cmake", "pkg-config", "spirv-tools"), programs=("meson",))


@check("released/manual", HISTORY | LAVAPIPE | MANUAL_TOOLS, ci=True)
def manual(context: Context, report: Report) -> None:
    """the last release's manual works as shown, after the changelog's upgrade steps"""
    test = ["cargo", "test", "--locked", "--test=manual", "--", "--exact", "examples_work_as_shown"]
    outcome = attempt(*test, env={"MANUAL": str(upgraded_release(context))}, cwd=ROOT)
    passed = "1 passed" in outcome.stdout and "SKIPPED" not in outcome.stderr
    report.expect(
        passed, "its C, Rust and shell examples give what it shows", outcome.stdout + outcome.stderr
    )


@check("released/c", HISTORY | LAVAPIPE, ci=True)
def c_programs(context: Context, report: Report) -> None:
    """the last release's C harnesses and examples pass, after the changelog's upgrade steps"""
    tree, folder = upgraded_release(context), context.scratch("released-c")
    ctests, shaders = tree / "ctests", tree / "tests/shaders"
    own_headers = [f"-iquote{ctests}", f"-iquote{ctests / 'common'}"]
    library = replace(context.nirlayout, compile_flags=own_headers + context.nirlayout.compile_flags)

    def link(name: str, sources: list[Path], *flags: str) -> Path:
        return library.link(sources, folder / name, "-O0", *flags)

    def link_harness(name: str) -> Path:
        return link(name, [ctests / source for source in ["common/cases.c", *HARNESSES[name][0]]])

    for program in each(link_harness, HARNESSES):
        start = shaders / HARNESSES[program.name][1]
        outcomes = {case: attempt(program, case, cwd=start) for case in run(program, "--list").split()}
        failed = {case for case, outcome in outcomes.items() if outcome.returncode}
        for case in sorted(failed & CORRECTED_CASES.keys()):
            report.note(f"{case} asserts what has changed: {CORRECTED_CASES[case]}")
        report.expect_none(
            (describe(outcomes[case]) for case in failed - CORRECTED_CASES.keys()),
            f"{program.name}: {len(outcomes) - len(failed)} of {len(outcomes)} cases pass, "
            "and any other is in the changelog",
        )

    parity = link("parity", sorted(ctests.glob("parity/*.c")))
    outcome = attempt(parity, "check", shaders, *ctests.glob("parity/*.record"))
    report.expect_success(outcome, "its parity program gives its recorded answers")

    from_cpp = link("from-cpp", [ctests / "standalone/from_cpp.cc"])
    report.expect_success(attempt(from_cpp), "its C++ harness passes")
    stream_out = link("stream-out", [tree / "examples/stream_out.c"])
    report.expect_success(attempt(stream_out, shaders / "stage_streams.geom.spv"), "its example driver runs")
    draw = link("draw", sorted(tree.glob("examples/draw/*.c")), "-lvulkan")
    outcome = attempt(draw, "quad.vert.spv", "quad.frag.spv", cwd=tree / "examples/draw")
    report.expect_success(outcome, "its Vulkan example draws")


@check("released/mesa-apply", HISTORY | REFERENCE_SOURCE, ci=True)
def patched_mesa(context: Context, report: Report) -> None:
    """a Mesa tree that the last release patched is updated by mesa/apply"""
    folder = context.scratch("released-mesa")
    fresh, updated = (editable(context.mesa_tree(), folder / name) for name in ("fresh", "updated"))
    run(check_out(context, RELEASE) / "mesa/apply", updated)
    for tree in (fresh, updated):
        run(ROOT / "mesa/apply", tree)
    report.expect_none(map(str, tree_differences(fresh, updated)), "it becomes what a fresh tree does")
