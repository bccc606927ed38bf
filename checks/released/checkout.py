"""The commits that users have, checked out under the work folder."""

from pathlib import Path

from checks.support.commands import run
from checks.support.context import Context
from checks.support.needs import Needs
from checks.support.paths import ROOT

RELEASE = "84c17c6"
# The first release that stored types, in the format that every later one must open.
BLOB_FORMAT = "08e2cc7"
HISTORY = Needs(debian=("git", "g++"))


def check_out(context: Context, commit: str) -> Path:
    name = run("git", "rev-parse", "--short=7", f"{commit}^{{commit}}", cwd=ROOT).strip()
    tree = context.work / "released" / name
    if not tree.exists():
        run("git", "clone", "--quiet", "--no-checkout", ROOT, tree)
        run("git", "checkout", "--quiet", name, cwd=tree)
    return tree


def cargo_options(context: Context) -> list[str]:
    """All old commits share one of cargo's folders, so that their dependencies are built once."""
    unoptimized = ["--config=profile.dev.opt-level=0", "--config=profile.dev.debug=0"]
    return [f"--target-dir={context.work / 'released/target'}", *unoptimized]
