"""Compiling the C programs in harness/."""

import shlex
from pathlib import Path

from checks.support.commands import STRICT, Argument, run
from checks.support.paths import HELPER_HEADERS

from .side import Side
from .workspace import Workspace, compile_commands

SOURCES = Path(__file__).resolve().parent / "harness"
COMPILER = ["cc", "-std=c11", "-O1", "-g", *STRICT, *HELPER_HEADERS]
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--show-leak-kinds=all", "--keep-debuginfo=yes"]
STRICT_VALGRIND = [*VALGRIND, "--errors-for-leak-kinds=all", "--error-exitcode=1"]


def compile_plain(output: Path, sources: list[str], *flags: Argument) -> Path:
    run(*COMPILER, "-o", output, *(SOURCES / source for source in sources), *flags)
    return output


def compile_inside(work: Workspace, side: Side, sources: list[str], *flags: Argument) -> Path:
    """A program that uses Mesa's own headers and links one side's static libraries."""
    output = side.folder / Path(sources[0]).stem
    archives: list[Argument] = ["-Wl,--start-group", *sorted(side.folder.glob("*.a")), "-Wl,--end-group"]
    system = ["-Wl,--gc-sections", "-pthread", "-lm", "-lz", "-lzstd"]
    host_flags = _host_flags(work)
    if "-DHAVE_SPIRV_TOOLS" in host_flags:
        system += ["-lSPIRV-Tools", "-lstdc++"]
    return compile_plain(output, sources, *host_flags, *archives, *system, *flags)


def _host_flags(work: Workspace) -> list[str]:
    """The definitions and folders that NIR is compiled with. Warnings in Mesa's headers are not ours."""
    command = shlex.split(
        next(line for file, line in compile_commands(work.build).items() if file.name == "nir.c")
    )
    major, minor = map(int, work.version.split(".")[:2])
    return [
        f"-DHOST_VERSION={major * 100 + minor}",
        *(flag for flag in command if flag.startswith("-D")),
        *(f"-isystem{work.build / flag[2:]}" for flag in command if flag.startswith("-I")),
    ]
