"""The settings of a run, and what its checks build once and share."""

import json
import shutil
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from . import libraries
from .commands import Argument, Failure, Outcome, Skip, attempt, describe, run
from .libraries import Library
from .needs import CHOSEN_MESA, REFERENCE_VERSION
from .paths import ROOT


def empty_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def version_of(tree: Path) -> str:
    try:
        return (tree / "VERSION").read_text().strip()
    except OSError as error:
        raise Failure(f"{tree} is not a Mesa tree: {error}") from error


@cache
def _download_mesa(version: str) -> Outcome:
    """A failure is remembered too, so that each check does not wait for it again."""
    return attempt(ROOT / "scripts/mesa-source", version)


def _fetch_mesa(version: str) -> Path:
    outcome = _download_mesa(version)
    if outcome.returncode:
        raise Skip(f"the source of Mesa {version} could not be downloaded\n{describe(outcome)}")
    return Path(outcome.stdout.strip())


def build_inspector(checkout: Path, *options: str) -> Path:
    build = ["cargo", "build", "--locked", "--bin=nirlayout", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, run(*build, *options, cwd=checkout).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


@dataclass(eq=False)
class Context:
    """Each field is an option of `python3 -m checks run`, whose help describes it."""

    work: Path
    tools: Path
    build: Path
    mesa: str
    mesa_work: Path
    mesa_build: Path | None
    corpus: list[Path]
    given_inspector: Path | None
    before: str | None
    assertions: bool
    optimization: str
    llvm_config: str
    rounds: int
    fuzz_seconds: int
    cases: int | None
    workload: str
    sizes: str
    record: bool
    verbose: bool

    def scratch(self, name: str) -> Path:
        """An empty folder, which is left behind so that a failure can be looked into."""
        return empty_folder(self.work / "scratch" / name)

    def mesa_tree(self, version: str = REFERENCE_VERSION) -> Path:
        """Unpatched source, which must only be read."""
        chosen = Path(self.mesa).resolve()
        if chosen.is_dir() and version in (CHOSEN_MESA, version_of(chosen)):
            return chosen
        return _fetch_mesa(self.mesa if version == CHOSEN_MESA else version)

    @cached_property
    def modules(self) -> list[Path]:
        """Every SPIR-V module of the corpus."""
        found = sorted(module for folder in self.corpus for module in folder.rglob("*.spv"))
        if not found:
            raise Skip("it needs a folder of SPIR-V modules: give --corpus")
        return found

    @cached_property
    def inspector(self) -> Path:
        return self.given_inspector or build_inspector(ROOT)

    def inspect(self, *arguments: Argument) -> tuple[int, Any]:
        """The inspector's exit status, and the first object of its JSON."""
        outcome = attempt(self.inspector, *arguments, "--json")
        if not outcome.stdout:
            raise Failure(describe(outcome))
        return outcome.returncode, json.loads(outcome.stdout)[0]

    @cached_property
    def nirlayout(self) -> Library:
        """The stand-alone static library."""
        return libraries.nirlayout(self.build)

    @cached_property
    def stock_mesa(self) -> Library:
        """The compiler libraries of the reference release."""
        default = self.mesa_work / f"reference{'-assertions' if self.assertions else ''}"
        return libraries.stock_mesa(self.mesa_tree(), self.mesa_build or default, self.assertions)

    def link_both(self, name: str, sources: list[Path], *flags: Argument) -> tuple[Path, Path]:
        """One C program, built against stock Mesa and against nirlayout. See ctests/mesa_reference.h."""
        folder = self.scratch(name)
        return (
            self.stock_mesa.link(sources, folder / "mesa", *flags),
            self.nirlayout.link(sources, folder / "nirlayout", *flags),
        )

    @cached_property
    def cross_rustc(self) -> str:
        """A rustc with standard libraries for i686, aarch64 and armv7."""
        return run(ROOT / "scripts/cross-rustc").strip()
