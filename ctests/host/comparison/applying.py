"""What mesa/apply does to a tree, and to the build that follows."""

import filecmp
import shutil
from pathlib import Path

from .commands import Failure, Symbol, attempt, defined_symbols, describe, run
from .report import Report
from .workspace import APPLY, Workspace, compile_commands

LIBRARY = Path("src/compiler/nirlayout")
EDITED = {Path("src/compiler/meson.build"), Path("src/compiler/nir/meson.build")}
REPLACED_SOURCES = {"glsl_types.c", "builtin_types.c", "nir_gather_xfb_info.c"}
ARCHIVES = ["libcompiler.a", "libnir.a"]
UNSUPPORTED_VERSIONS = ["24.3.4", "25.1.9", "25.20.0", "27.0.0"]


def _files(tree: Path) -> set[Path]:
    """Running Mesa's generators leaves __pycache__ folders in its tree."""
    return {
        path.relative_to(tree)
        for path in tree.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def _differences(one: Path, other: Path) -> set[Path]:
    these, those = _files(one), _files(other)
    return (these ^ those) | {
        file for file in these & those if not filecmp.cmp(one / file, other / file, shallow=False)
    }


def _partial_copy(tree: Path, destination: Path) -> Path:
    """Everything that mesa/apply has reason to read, in a twentieth of the space."""
    shutil.copytree(tree / "src/compiler", destination / "src/compiler")
    for name in ("VERSION", "meson.build"):
        shutil.copy(tree / name, destination)
    return destination


def _check_edits(work: Workspace, report: Report) -> None:
    changed = {file for file in _differences(work.source, work.tree) if not file.is_relative_to(LIBRARY)}
    report.expect_none(map(str, changed ^ EDITED), f"outside {LIBRARY}, only the two meson files differ")

    folder = work.scratch("apply")
    once, twice = (_partial_copy(work.source, folder / name) for name in ("once", "twice"))
    for tree in (once, twice, twice):
        run(APPLY, tree)
    report.expect_none(map(str, _differences(once, twice)), "applying twice is the same as once")

    before, after = (_partial_copy(work.source, folder / name) for name in ("before", "after"))
    for version in UNSUPPORTED_VERSIONS:
        for tree in (before, after):
            (tree / "VERSION").write_text(f"{version}\n")
        outcome = attempt(APPLY, after)
        refused = outcome.returncode != 0 and version in outcome.stderr and not _differences(before, after)
        report.expect(refused, f"Mesa {version} is refused by name and left as it was", describe(outcome))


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
    fresh = work.scratch("fresh-build")
    work.configure(fresh)
    archives = [work.ours.folder / archive for archive in ARCHIVES]
    compiled = {file.name for build in (fresh, work.build) for file in compile_commands(build)}
    report.expect_none(
        compiled & REPLACED_SOURCES, "neither a fresh nor a reconfigured build compiles the three files"
    )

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


def check(work: Workspace, report: Report) -> None:
    """mesa/apply edits only meson files, and replaces all of the three objects"""
    _check_edits(work, report)
    _check_build(work, report)
