"""Builds a Mesa tree's own C and the library, and compares their symbols, answers and blobs.

One program is linked with each. It calls every function with many arguments, with Mesa's assertions on,
and a failed assertion is an answer like any other. Mesa's side also records which of its lines ran.
"""

from __future__ import annotations

import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from ..dependencies import COMPILER, REPLACED_C
from ..patch import Files
from ..probe import Obstacle
from . import calls, coverage
from .build import Build

HERE = Path(__file__).resolve().parent
OUR_OBJECT = "src/compiler/nirlayout/nirlayout.o"
BUILTINS = COMPILER / "builtin_types.c"
# What the program needs of Mesa today, which builds in seconds.
HOST_SOURCES = [
    *("nir.c", "nir_builder.c", "nir_control_flow.c", "nir_intrinsics.c", "nir_opcodes.c", "nir_metadata.c"),
    *(
        "shader_enums.c",
        "blob.c",
        "hash_table.c",
        "ralloc.c",
        "set.c",
        "u_dynarray.c",
        "rb_tree.c",
        "u_printf.c",
    ),
    *("u_debug.c", "os_misc.c", "simple_mtx.c", "futex.c", "u_call_once.c", "threads_posix.c"),
]
# These have it too, wherever a later Mesa moves it, but take a minute longer.
HOST_ARCHIVES = (
    r"^(src/(?:compiler|compiler/nir|util|util/\w+|c11/impl)/lib(?:nir|compiler|mesa_\w+|blake3)\.a):"
)


class Difference(NamedTuple):
    """A function or built-in type for which the library cannot stand in."""

    name: str
    detail: str


def _by_function(transcript: str) -> dict[str, list[str]]:
    parts = re.split(r"^== (\w+)\n", transcript, flags=re.MULTILINE)
    return {name: text.splitlines() for name, text in zip(parts[1::2], parts[2::2])}


def _ask(program: Path, *functions: str) -> dict[str, list[str]]:
    """Each function's digest, or every call to the `functions`. Empty if the samples cannot be made."""
    # Our side says why it stops, many thousands of times.
    outcome = subprocess.run(
        [program, *functions], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False
    )
    return _by_function(outcome.stdout.decode(errors="replace"))


class Comparison:
    def __init__(self, tree: Path, work: Path, progress: Callable[[str], None]) -> None:
        self.original = tree
        self.work = work
        self.progress = progress
        self.meson = Build(work)
        self.host: list[str] = []
        self.questions: list[Path] = []
        self.asked: set[str] = set()
        self.our_symbols: dict[str, int] = {}
        self.our_answers: dict[str, list[str]] = {}

    def _compile(self, source: Path, *flags: str | Path) -> Path:
        output = self.work / f"{source.stem}.o"
        command = [*self.meson.compiler_for("nir.c"), *flags]
        self.meson.run([*command, "-c", source, "-o", output], f"{source.name} does not compile")
        return output

    def _symbols(self, objects: list[Path] | list[str]) -> dict[str, int]:
        """The size of each global datum, and 0 for each function."""
        listing = self.meson.run(["nm", "-P", "-g", *objects], "nm fails")
        rows = [row for row in map(str.split, listing.splitlines()) if row[1:] and row[1] in "TDRBS"]
        return {row[0]: 0 if row[1] == "T" else int(row[3], 16) for row in rows}

    def _link(self, name: str, objects: list[Path] | list[str], *flags: str) -> Path:
        compiler = self.meson.compiler_for("nir.c")
        command = [*compiler[: next(at for at, word in enumerate(compiler) if word.startswith("-"))], *flags]
        inputs = [*self.questions, *objects, "-Wl,--start-group", *self.host, "-Wl,--end-group"]
        program = self.work / name
        self.meson.run(
            [*command, "-o", program, *inputs, "-Wl,--gc-sections", "-pthread", "-lm"], "linking fails"
        )
        return program

    def compile_reference(self, source: Path) -> None:
        """Compiles one of the tree's replaced files, to count its lines as they run."""
        self._compile(source, "-O0", "--coverage", "-w", "-include", HERE / "reference.h")

    def _reference_objects(self) -> list[Path]:
        return [self.work / f"{source.stem}.o" for source in [*REPLACED_C, BUILTINS]]

    def build(self, files: Files) -> None:
        self.progress("1/5 setting up a copy of the tree, with the library in it")
        self.meson.set_up(self.original, files)
        self.progress("2/5 building the library, and the parts of Mesa that both sides use")
        ours = [OUR_OBJECT, *self.meson.objects(["gather.c"])]
        self.host = self.meson.objects(HOST_SOURCES)
        self.meson.run(["ninja", *ours, *self.host, BUILTINS], "the build fails")
        self.our_symbols = self._symbols(ours)

        self.progress("3/5 building the tree's own C, and the program that calls both")
        code, self.asked = calls.write(self.meson.tree / COMPILER, self.our_symbols)
        (self.work / "calls.c").write_text(code)
        with ThreadPoolExecutor() as pool:
            references = pool.map(self.compile_reference, (self.meson.tree / path for path in REPLACED_C))
            self._compile(self.meson.folder / BUILTINS)
            sources = [self.work / "calls.c", *sorted(HERE.glob("*.c"))]
            self.questions = list(pool.map(lambda source: self._compile(source, "-O1", f"-I{HERE}"), sources))
            list(references)
        try:
            self._link("ours", ours)
        except Obstacle:
            self.host = re.findall(
                HOST_ARCHIVES, self.meson.run(["ninja", "-t", "targets", "all"], "ninja fails"), re.MULTILINE
            )
            self.meson.run(["ninja", *self.host], "the build fails")
            self._link("ours", ours)
        self.progress("4/5 calling the library")
        self.our_answers = _ask(self.work / "ours")

    def _symbol_differences(self) -> list[Difference]:
        theirs = self._symbols(self._reference_objects())
        found = []
        for name, size in theirs.items():
            if name not in self.our_symbols:
                found.append(Difference(name, "it is new: the library does not have it"))
            elif size != self.our_symbols[name]:
                found.append(
                    Difference(name, f"it has {size} bytes, and {self.our_symbols[name]} in the library")
                )
            elif size == 0 and name not in self.asked:
                found.append(Difference(name, "the comparison cannot call a function with this prototype"))
        return found

    def _answer_differences(self, answers: dict[str, list[str]]) -> list[Difference]:
        if not answers or not self.our_answers:
            side = "the library" if answers else "the tree's C"
            return [
                Difference("the constructors", f"{side} crashes or asserts while the sample types are made")
            ]
        differing = [name for name in answers if answers[name] != self.our_answers.get(name)]
        if not differing:
            return []
        theirs, ours = (_ask(self.work / side, *differing) for side in ("mesa", "ours"))
        found = []
        for name in sorted(differing):
            pairs = zip_longest(theirs[name], ours[name], fillvalue=" nothing")
            mesa, library = next((pair for pair in pairs if pair[0] != pair[1]), (" unsteady", " unsteady"))
            found.append(
                Difference(
                    name, f"it answers differently\n   Mesa:     {mesa:.300}\n   nirlayout:{library:.300}"
                )
            )
        return found

    def _line_differences(self) -> list[Difference]:
        found = []
        for source, counted in zip(REPLACED_C, self._reference_objects()):
            report = self.meson.run([*self.meson.gcov(), "-t", counted], "gcov fails")
            own = [
                part
                for part in re.split(r"^.*:Source:", report, flags=re.MULTILINE)
                if part.split("\n")[0].endswith(source.name)
            ]
            if not own:
                raise Obstacle(f"gcov says nothing of {source.name}")
            for function, group in groupby(coverage.never_run(own[0]), key=lambda line: line.function):
                first, *others = group
                more = f" (and {len(others)} more lines)" if others else ""
                place = f"{source.name}:{first.number}{more}: {first.text}"
                found.append(Difference(function, f"the comparison never ran {place}"))
        return found

    def _reference_answers(self) -> dict[str, list[str]]:
        reference = self._link("mesa", self._reference_objects(), "--coverage")
        for counts in self.work.glob("*.gcda"):
            counts.unlink()
        return _ask(reference)

    def differs(self) -> bool:
        """Whether `differences` would find any, which is quicker than describing them."""
        return self._reference_answers() != self.our_answers or bool(
            self._symbol_differences() + self._line_differences()
        )

    def differences(self) -> list[Difference]:
        self.progress("5/5 calling the tree's own C")
        answers = self._reference_answers()
        found = self._symbol_differences() + self._answer_differences(answers)
        # A process that crashes takes its counts with it.
        if not answers or any("crash" in line for lines in answers.values() for line in lines):
            return found
        named = {difference.name for difference in found}
        return found + [line for line in self._line_differences() if line.name not in named]
