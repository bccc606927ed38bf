"""The last release's tests and examples are programs on its public API. Only the library is swapped."""

import shutil
from pathlib import Path

from checks.inside_mesa.applying import partial_copy, tree_differences
from checks.support import libraries
from checks.support.commands import attempt, describe, run
from checks.support.context import Context
from checks.support.needs import LAVAPIPE, REFERENCE_SOURCE
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

from .checkout import BLOB_FORMAT, HISTORY, RELEASE, cargo_options, check_out

HERE = Path(__file__).resolve().parent
# The sources under ctests/ of each of its harnesses, and the folder under tests/shaders that it runs in.
HARNESSES = {
    **{
        name: ([f"standalone/{name}.c"], "")
        for name in ("abi", "classic", "extensions", "ralloc", "stacks", "threads")
    },
    "refusals": (["common/refused_captures.c", "common/refused_types.c"], ""),
    "interface": (["reflect/interface.c"], "reflect"),
    "pipeline": (["link/pipeline.c"], ""),
    "blocks": (["blocks/blocks.c"], "blocks"),
}
# Its cases that assert what has changed since, each with its entry of CHANGELOG.md.
CORRECTED = {
    "an_info_of_the_first_version_is_read_at_its_size": "nir_shader_create reads all of a shader_info",
}
# The upgrade steps of CHANGELOG.md that its Rust tests need: a file, its old text and the new.
RUST_UPGRADES = [("tests/validator.rs", "xfb::Rule::", "xfb::XfbRule::")]
RUST_TESTS = ["rust_api", "properties"]


@check("released/c", HISTORY | LAVAPIPE, ci=True)
def c_programs(context: Context, report: Report) -> None:
    """the last release's C harnesses and examples compile unchanged, and pass"""
    tree, folder = check_out(context, RELEASE), context.scratch("released-c")
    ctests, shaders = tree / "ctests", tree / "tests/shaders"

    def link(name: str, sources: list[Path], *flags: str) -> Path:
        return context.nirlayout.link(sources, folder / name, f"-iquote{ctests / 'common'}", *flags)

    for name, (sources, start) in HARNESSES.items():
        program = link(name, [ctests / source for source in ["common/cases.c", *sources]])
        outcomes = {
            case: attempt(program, case, cwd=shaders / start) for case in run(program, "--list").split()
        }
        failed = {case for case, outcome in outcomes.items() if outcome.returncode}
        for case in sorted(failed & CORRECTED.keys()):
            report.note(f"{case} asserts what has changed: {CORRECTED[case]}")
        report.expect_none(
            (describe(outcomes[case]) for case in failed - CORRECTED.keys()),
            f"{name}: {len(outcomes) - len(failed)} of {len(outcomes)} cases pass, and any other is in the changelog",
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


@check("released/rust", HISTORY, ci=True)
def rust_programs(context: Context, report: Report) -> None:
    """the last release's inspector and Rust tests compile, and its API tests pass"""
    tree, client = check_out(context, RELEASE), context.scratch("released-rust")
    for folder in ("src/bin", "tests"):
        shutil.copytree(tree / folder, client / folder)
    # This one includes the library's private source.
    (client / "tests/interner_model.rs").unlink()
    for name, old, new in RUST_UPGRADES:
        (client / name).write_text((tree / name).read_text().replace(old, new))
    shutil.copy(tree / "Cargo.lock", client)
    ours = f'nirlayout = {{ path = "{ROOT}", default-features = false, features = ["spirv"] }}'
    manifest = (tree / "Cargo.toml").read_text().replace('name = "nirlayout"', 'name = "client"', 1)
    manifest = manifest.replace("[dependencies]", f"[dependencies]\n{ours}").replace('"headers", ', "")
    (client / "Cargo.toml").write_text(manifest)

    options = ["--quiet", *cargo_options(context)]
    outcome = attempt(
        "cargo", "check", "--all-targets", "--keep-going", "--message-format=short", *options, cwd=client
    )
    report.expect_success(outcome, "its inspector and tests compile against this crate")
    outcome = attempt("cargo", "test", *options, *(f"--test={name}" for name in RUST_TESTS), cwd=client)
    report.expect_success(outcome, f"its {' and '.join(RUST_TESTS)} tests pass")


@check("released/blobs", HISTORY, ci=True)
def blobs(context: Context, report: Report) -> None:
    """types stored by the first release open, and are stored as the same bytes again"""
    tree, folder = check_out(context, BLOB_FORMAT), context.scratch("released-blobs")
    writer, reader = (
        library.link([HERE / "blobs.c"], folder / name, f"-I{tree / 'ctests/common'}")
        for name, library in (("old", libraries.nirlayout(tree / "build", tree)), ("new", context.nirlayout))
    )
    arguments = [folder / "types.blob", *sorted(tree.glob("tests/shaders/*.spv"))]
    written, read = run(writer, "write", *arguments), run(reader, "check", *arguments)
    report.expect(written == read != "", f"all {len(written.splitlines())} types come back whole")


@check("released/mesa-apply", HISTORY | REFERENCE_SOURCE, ci=True)
def patched_mesa(context: Context, report: Report) -> None:
    """a Mesa tree that the last release patched is updated by mesa/apply"""
    folder = context.scratch("released-mesa")
    fresh, updated = (partial_copy(context.mesa_tree(), folder / name) for name in ("fresh", "updated"))
    run(check_out(context, RELEASE) / "mesa/apply", updated)
    for tree in (fresh, updated):
        run(ROOT / "mesa/apply", tree)
    report.expect_none(map(str, tree_differences(fresh, updated)), "it becomes what a fresh tree does")
