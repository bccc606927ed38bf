"""Trees to change, and running mesa/apply on them."""

import shutil
from pathlib import Path

from checks.support.commands import Argument, Outcome, attempt
from checks.support.context import Context
from checks.support.paths import ROOT

APPLY = ROOT / "mesa/apply"


def editable(source: Path, tree: Path) -> Path:
    """A tree whose top files and src/compiler are copies. The rest is links to `source`."""
    shutil.copytree(source / "src/compiler", tree / "src/compiler")
    for original in [*source.iterdir(), *(source / "src").iterdir()]:
        path = tree / original.relative_to(source)
        if original.is_file():
            shutil.copy(original, path)
        elif not path.exists():
            path.symlink_to(original)
    return tree


def contents(tree: Path) -> dict[Path, bytes]:
    """All that mesa/apply could change in an `editable` tree."""
    files = [*tree.iterdir(), *(tree / "src/compiler").rglob("*")]
    return {path.relative_to(tree): path.read_bytes() for path in files if path.is_file()}


def apply(tree: Path, *options: Argument) -> Outcome:
    """With a record of comparisons that is the checks' own, and not the user's."""
    return attempt(APPLY, *options, tree, env={"XDG_CACHE_HOME": str(tree.parent / "cache")})


def work_for(context: Context, version: str) -> Path:
    """Keeping a release's builds makes its next comparison quick."""
    return context.mesa_work / f"comparison-{version}"
