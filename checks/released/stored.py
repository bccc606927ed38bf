"""What users stored with a release opens with this checkout."""

from pathlib import Path

from checks.support.commands import run
from checks.support.context import Context
from checks.support.registry import check
from checks.support.report import Report

from .checkout import HISTORY, RELEASE, check_out, unoptimized_library

HERE = Path(__file__).resolve().parent
# The first release that stored each, in a format that every later one must open.
FIRST_TYPES, FIRST_SHADERS = "08e2cc7", "2a3d829"


def reopen(context: Context, report: Report, source: str, first: str, modules: str) -> None:
    """The program `source` writes with an old library and checks with ours, and must print the same."""
    for commit in dict.fromkeys([first, RELEASE]):
        tree, folder = check_out(context, commit), context.scratch(f"released-{Path(source).stem}")
        writer, reader = (
            library.link([HERE / source], folder / name, f"-I{tree / 'ctests/common'}")
            for name, library in (("old", unoptimized_library(context, commit)), ("new", context.nirlayout))
        )
        arguments = [folder / "stored", *sorted(tree.glob(f"tests/shaders/{modules}"))]
        written = run(writer, "write", *arguments).splitlines()
        read = run(reader, "check", *arguments).splitlines()
        changed = [f"{before}\n{after}" for before, after in zip(written, read) if before != after]
        claim = f"all {len(written)} records that {commit} stored come back whole"
        report.expect(written == read != [], claim, "\n".join(changed[:5]))


@check("released/blobs", HISTORY, ci=True)
def types(context: Context, report: Report) -> None:
    """types that a release stored open, and are stored as the same bytes again"""
    reopen(context, report, "blobs.c", FIRST_TYPES, "*.spv")


@check("released/shaders", HISTORY, ci=True)
def shaders(context: Context, report: Report) -> None:
    """shaders that a release stored open, and are stored as the same bytes again"""
    reopen(context, report, "shaders.c", FIRST_SHADERS, "**/*.spv")
