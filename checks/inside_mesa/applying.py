"""What mesa/apply does to a tree, and to the build that follows."""

import filecmp
import shutil
from pathlib import Path

from checks.follow.trees import contents, editable
from checks.support.commands import Failure, defined_symbols, run
from checks.support.report import Report
from mesa.patch import LIBRARY

from .side import Side
from .suite import inside_mesa
from .workspace import APPLY, Workspace, compile_commands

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


def _check_edits(work: Workspace, report: Report) -> None:
    changed = {file for file in tree_differences(work.source, work.tree) if not file.is_relative_to(LIBRARY)}
    report.expect_none(
        map(str, (changed - OPTION_FILES) ^ EDITED), f"outside {LIBRARY}, only meson files differ"
    )

    folder = work.scratch("apply")
    stock, once, twice = (editable(work.source, folder / name) for name in ("stock", "once", "twice"))
    (twice / "VERSION").write_text("99.0.0-devel\n")
    printed = [run(APPLY, tree) for tree in (once, twice, twice)]
    report.expect("Comparing" not in "".join(printed), "a known tree is not compared, whatever its VERSION")
    shutil.copy(once / "VERSION", twice)
    report.expect(contents(once) == contents(twice), "applying twice is the same as once")

    run(APPLY, "--undo", twice)
    is_restored = contents(stock) == contents(twice) and not (twice / LIBRARY).exists()
    report.expect(is_restored, "--undo restores the tree, byte for byte")


def objects_of(work: Workspace, side: Side, sources: set[str]) -> list[Path]:
    """What one side's build made of those sources."""
    folder = work.scratch(f"objects-{side.name}")
    for archive in ARCHIVES:
        run("ar", "x", side.folder / archive, cwd=folder)
    # Meson puts a prefix on the name of a generated file's object.
    objects = [file for source in sources for file in folder.glob(f"*{source}.o")]
    if len(objects) != len(sources):
        raise Failure(f"expected an object for each of {sources}, found {objects}")
    return objects


def _check_build(work: Workspace, report: Report) -> None:
    archives = [work.ours.folder / archive for archive in ARCHIVES]
    compiled = {file.name for file in compile_commands(work.build)}
    report.expect_none(compiled & REPLACED_SOURCES, "the build compiles none of the three files")

    stock = defined_symbols("--extern-only", *objects_of(work, work.stock, REPLACED_SOURCES))
    ours = defined_symbols("--extern-only", *archives)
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
