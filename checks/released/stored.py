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


def reopen(
    context: Context, report: Report, source: str, first: str, modules: str, may_gain_fields: bool
) -> None:
    """The program `source` stores with an old library, and then restores and stores again with ours."""
    for commit in dict.fromkeys([first, RELEASE]):
        tree, folder = check_out(context, commit), context.scratch(f"released-{Path(source).stem}")
        old, new = (
            library.link([HERE / source], folder / name, f"-I{tree / 'ctests/common'}")
            for name, library in (("old", unoptimized_library(context, commit)), ("new", context.nirlayout))
        )
        stored = folder / "stored"
        written = run(old, "write", stored, *sorted(tree.glob(f"tests/shaders/{modules}"))).splitlines()
        original = stored.read_bytes()
        read = run(new, "rewrite", stored).splitlines()
        changed = [f"{before}\n{after}" for before, after in zip(written, read) if before != after]
        claim = f"all {len(written)} records that {commit} stored read as they did"
        report.expect(written == read != [], claim, "\n".join(changed[:5]))
        if may_gain_fields:
            # The old library drops the fields that it does not know.
            run(old, "rewrite", stored)
        report.expect(
            stored.read_bytes() == original, f"none of the {len(original)} bytes is lost or changed"
        )


@check("released/blobs", HISTORY, ci=True)
def types(context: Context, report: Report) -> None:
    """types that a release stored open, and are stored as the same bytes again"""
    reopen(context, report, "blobs.c", FIRST_TYPES, "*.spv", may_gain_fields=False)


@check("released/shaders", HISTORY, ci=True)
def shaders(context: Context, report: Report) -> None:
    """shaders that a release stored open, and keep every field when they are stored again"""
    reopen(context, report, "shaders.c", FIRST_SHADERS, "**/*.spv", may_gain_fields=True)
