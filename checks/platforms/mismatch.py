"""A struct that the C compiler lays out otherwise than Rust stops the build, on each family of systems."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from checks.support.commands import Failure, attempt, describe, run
from checks.support.context import Context
from checks.support.paths import MESON, ROOT
from checks.support.registry import check
from checks.support.report import Report

from .machines import MACOS, MUSL, S390X, WINDOWS, Machine


@contextmanager
def edited(header: Path, pattern: str, replacement: str) -> Iterator[None]:
    """Changes the first match in a header, and then puts back its text and its time."""
    original = Path(shutil.copy2(header, header.with_suffix(".original")))
    changed, count = re.subn(
        pattern, replacement, header.read_text(), count=1, flags=re.MULTILINE | re.DOTALL
    )
    try:
        if not count:
            raise Failure(f"{pattern} is not in {header}")
        header.write_text(changed)
        yield
    finally:
        original.replace(header)


@contextmanager
def move_bitfield(header: Path) -> Iterator[str]:
    """Swaps two bits of `glsl_type`, which changes no size and no offset. Gives the first one's name."""
    with edited(header, r"(sampler_shadow)( ?: ?1;.*?)(sampler_array)", r"\3\2\1"):
        yield "sampler_shadow"


def register(family: str, machine: Machine) -> None:
    @check(
        f"platforms/mismatch-{family}", machine.needs, summary=f"a moved field stops the build for {family}"
    )
    def stops(context: Context, report: Report) -> None:
        folder = context.scratch(f"mismatch-{family}")
        tree, build, variables = folder / "tree", folder / "build", machine.environment(context)
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".git", "target", "build", "tests"))
        run(MESON, "setup", build, tree, machine.cross_file(folder), env=variables, cwd=folder)

        def expect_stop(struct: str, field: str, cause: str) -> None:
            outcome = attempt(MESON, "compile", "-C", build, "nirlayout:static_library", env=variables)
            is_named = f"layout mismatch: in C, struct {struct} has {field} in" in outcome.stdout
            claim = f"when {cause}, the build stops and names {struct}.{field}"
            report.expect(outcome.returncode != 0 and is_named, claim, describe(outcome))

        with move_bitfield(tree / "include/compiler/glsl_types.h") as field:
            expect_stop("glsl_type", field, "two bitfields swap")
        with edited(tree / "include/compiler/nir/nir.h", r"(num_inputs)(;.*?)(num_uniforms)", r"\3\2\1"):
            expect_stop("nir_shader", "num_uniforms", "two fields swap")
        if machine is WINDOWS:
            run(MESON, "configure", build, "-Dc_args=-mno-ms-bitfields")
            expect_stop("glsl_type", "vector_elements", "MinGW is told to use gcc's bitfields")


for name, listed in {"linux": MUSL, "big-endian": S390X, "windows": WINDOWS, "macos": MACOS}.items():
    register(name, listed)
