"""What mesa/apply does to a tree, and to the build that follows."""

import filecmp
import shutil
from pathlib import Path

from checks.support.commands import Failure, Symbol, attempt, defined_symbols, describe, run
from checks.support.report import Report

from .suite import inside_mesa
from .workspace import APPLY, Workspace, compile_commands

LIBRARY = Path("src/compiler/nirlayout")
EDITED = {Path("src/compiler/meson.build"), Path("src/compiler/nir/meson.build")}
OPTION_FILES = {Path("meson.options"), Path("meson_options.txt")}
REPLACED_SOURCES = {"glsl_types.c", "builtin_types.c", "nir_gather_xfb_info.c"}
ARCHIVES = ["libcompiler.a", "libnir.a"]


def _files(tree: Path) -> set[Path]:
    """Running Mesa's generators leaves __pycache__ folders in its tree."""
    return {
        path.relative_to(tree)
        for path in tree.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def tree_differences(one: Path, other: Path) -> set[Path]:
    these, those = _files(one), _files(other)
    return (these ^ those) | {
        file for file in these & those if not filecmp.cmp(one / file, other / file, shallow=False)
    }


def partial_copy(tree: Path, destination: Path) -> Path:
    """Everything that mesa/apply has reason to read, in a twentieth of the space."""
    shutil.copytree(tree / "src/compiler", destination / "src/compiler")
    for name in [Path("VERSION"), *OPTION_FILES]:
        if (tree / name).exists():
            shutil.copy(tree / name, destination)
    return destination


def _check_edits(work: Workspace, report: Report) -> None:
    changed = {file for file in tree_differences(work.source, work.tree) if not file.is_relative_to(LIBRARY)}
    report.expect_none(
        map(str, (changed - OPTION_FILES) ^ EDITED), f"outside {LIBRARY}, only meson files differ"
    )

    folder = work.scratch("apply")
    once, twice = (partial_copy(work.source, folder / name) for name in ("once", "twice"))
    for tree in (once, twice, twice):
        run(APPLY, tree)
    report.expect_none(map(str, tree_differences(once, twice)), "applying twice is the same as once")

    stock = partial_copy(work.source, folder / "stock")
    run(APPLY, "--undo", twice)
    report.expect_none(map(str, tree_differences(stock, twice)), "--undo restores the tree, byte for byte")

    (twice / "VERSION").write_text("99.0.0-devel\n")
    report.expect_success(attempt(APPLY, twice), "a snapshot with the tested files is accepted")
    run(APPLY, "--undo", twice)

    for tree in (stock, twice):
        (tree / "VERSION").write_text(work.version)
        with (tree / "src/compiler/glsl_types.c").open("a") as patched:
            patched.write("/* A distribution's fix. */\n")
    outcome = attempt(APPLY, twice)
    refused = (
        outcome.returncode != 0 and "glsl_types.c" in outcome.stderr and not tree_differences(stock, twice)
    )
    report.expect(refused, "a patched glsl_types.c is named, and nothing is changed", describe(outcome))
    report.expect_success(attempt(APPLY, "--untested", twice), "--untested goes on all the same")


def _replaced_symbols(work: Workspace) -> dict[str, Symbol]:
    folder = work.scratch("replaced")
    for archive in ARCHIVES:
        run("ar", "x", work.stock.folder / archive, cwd=folder)
    # Meson puts a prefix on the name of a generated file's object.
    objects = [file for source in REPLACED_SOURCES for file in folder.glob(f"*{source}.o")]
    if len(objects) != len(REPLACED_SOURCES):
        raise Failure(f"expected an object for each of {REPLACED_SOURCES}, found {objects}")
    return defined_symbols("--extern-only", *objects)


def _check_build(work: Workspace, report: Report) -> None:
    archives = [work.ours.folder / archive for archive in ARCHIVES]
    compiled = {file.name for file in compile_commands(work.build)}
    report.expect_none(compiled & REPLACED_SOURCES, "the build compiles none of the three files")

    stock, ours = _replaced_symbols(work), defined_symbols("--extern-only", *archives)
    report.expect_none(
        (
            name
            for name, symbol in stock.items()
            if name not in ours or (symbol.kind != "T" and symbol.size != ours[name].size)
        ),
        f"all {len(stock)} symbols of the three objects are there, the data with its sizes",
    )
    all_stock = defined_symbols("--extern-only", *(work.stock.folder / archive for archive in ARCHIVES))
    report.expect_none(
        (name for name in ours.keys() - all_stock.keys() if not name.startswith("nirlayout_")),
        "every new global symbol is named nirlayout_*",
    )


@inside_mesa("apply", ci=True)
def check_apply(work: Workspace, report: Report) -> None:
    """mesa/apply edits only meson files, and replaces all of the three objects"""
    _check_edits(work, report)
    _check_build(work, report)
