"""The commits that users have, checked out and built under the work folder."""

import shutil
from pathlib import Path

from checks.support.commands import STRICT, Failure, run
from checks.support.context import Context
from checks.support.libraries import SYSTEM_LIBRARIES, Library
from checks.support.needs import Needs
from checks.support.paths import ROOT, include_flags

from .changes import UPGRADES

RELEASE = "2a3d829"
HISTORY = Needs(debian=("git", "g++"))


def check_out(context: Context, commit: str) -> Path:
    name = run("git", "rev-parse", "--short=7", f"{commit}^{{commit}}", cwd=ROOT).strip()
    tree = context.work / "released" / name
    if not tree.exists():
        run("git", "clone", "--quiet", "--no-checkout", ROOT, tree)
        run("git", "checkout", "--quiet", name, cwd=tree)
    return tree


def upgraded_release(context: Context) -> Path:
    """A copy of the last release, with the edits that the changelog asks of its users."""
    tree = context.scratch("released-upgraded")
    builds = shutil.ignore_patterns(".git", "build")
    shutil.copytree(check_out(context, RELEASE), tree, ignore=builds, dirs_exist_ok=True)
    for upgrade in UPGRADES:
        text = (tree / upgrade.file).read_text()
        if upgrade.old not in text:
            raise Failure(f"the last release's {upgrade.file} does not have {upgrade.old!r}")
        (tree / upgrade.file).write_text(text.replace(upgrade.old, upgrade.new))
    return tree


def cargo_options(context: Context) -> list[str]:
    """All old commits share one of cargo's folders, so that their dependencies are built once."""
    unoptimized = ["--config=profile.dev.opt-level=0", "--config=profile.dev.debug=0"]
    return [f"--target-dir={context.work / 'released/target'}", *unoptimized]


def unoptimized_library(context: Context, commit: str) -> Library:
    """A commit's static library, which cargo builds in a fraction of meson's time."""
    tree = check_out(context, commit)
    archive = tree / "libnirlayout.a"
    if not archive.exists():
        options = ["--locked", "--no-default-features", "--features=c-api,spirv", *cargo_options(context)]
        run("cargo", "rustc", "--lib", "--crate-type=staticlib", *options, cwd=tree)
        (context.work / "released/target/debug" / archive.name).rename(archive)
    return Library(tree, ["-std=c11", *STRICT, *include_flags(tree)], [str(archive), *SYSTEM_LIBRARIES])
