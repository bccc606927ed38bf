"""The adapter's checks of the host's headers."""

import re
import shlex
import shutil
from pathlib import Path

from checks.support.commands import Failure, Outcome, attempt, describe, run
from checks.support.report import Report

from .suite import inside_mesa
from .workspace import Workspace, compile_commands

# What a new release might do: (what changes, the header in src/, a pattern in it, its replacement).
HEADER_CHANGES = [
    ("a base type is added", "compiler/glsl_types.h", r"^ +GLSL_TYPE_DOUBLE,$", r"GLSL_TYPE_NEW, \g<0>"),
    (
        "a type's fields swap",
        "compiler/glsl_types.h",
        r"(vector_elements)(;.*?uint8_t )(matrix_columns)",
        r"\3\2\1",
    ),
    ("a type's bits swap", "compiler/glsl_types.h", r"(sampler_shadow)(:1;.*?)(sampler_array)", r"\3\2\1"),
    ("a type grows", "compiler/glsl_types.h", r"^ +\} fields;", r"\g<0> void *added;"),
    ("a member's fields swap", "compiler/glsl_types.h", r"int (component)(;.*?int )(offset)", r"int \3\2\1"),
    (
        "a member's flag bits move",
        "compiler/glsl_types.h",
        r"unsigned centroid:1;",
        r"unsigned added:1; \g<0>",
    ),
    (
        "a sampler dimension is added",
        "compiler/shader_enums.h",
        r"^ +GLSL_SAMPLER_DIM_CUBE,",
        r"GLSL_SAMPLER_DIM_NEW, \g<0>",
    ),
    (
        "a matrix layout is added",
        "compiler/glsl_types.h",
        r"^ +GLSL_MATRIX_LAYOUT_COLUMN_MAJOR,",
        r"GLSL_MATRIX_LAYOUT_NEW, \g<0>",
    ),
    (
        "an output's fields swap",
        "compiler/nir/nir_xfb_info.h",
        r"(component_mask)(;.*?)(component_offset)",
        r"\3\2\1",
    ),
    (
        "the info's fields swap",
        "compiler/nir/nir_xfb_info.h",
        r"(buffers_written)(;.*?)(streams_written)",
        r"\3\2\1",
    ),
    ("a buffer's fields swap", "compiler/nir/nir_xfb_info.h", r"(stride)(;.*?)(varying_count)", r"\3\2\1"),
    ("a varying's buffer widens", "compiler/nir/nir_xfb_info.h", r"(\*type;\s+)uint8_t", r"\1uint32_t"),
]


def _mirror(work: Workspace) -> Path:
    """A work folder in which src/compiler is a copy. Touching the real headers would rebuild all of Mesa."""
    mirror = work.scratch("mismatch")
    shutil.copytree(work.tree / "src/compiler", mirror / "tree/src/compiler")
    (mirror / "build").mkdir()
    for original in [
        *work.tree.glob("src/*"),
        work.tree / "include",
        work.build / "src",
        work.build / "include",
    ]:
        link = mirror / original.relative_to(work.root)
        if not link.exists():
            link.symlink_to(original)
    return mirror


def _adapter_commands(work: Workspace, mirror: Path) -> list[list[str]]:
    """How the build compiles our C files on its way to the driver, but with the output sent elsewhere."""
    needed = run("ninja", "-C", work.build, "-t", "commands", work.target(work.ours.lavapipe.name)).split()
    commands = []
    for file, line in compile_commands(work.build).items():
        if "nirlayout" in file.parts and str(file) in needed:
            command = shlex.split(line)
            command[command.index("-o") + 1] = str(mirror / "adapter.o")
            command[command.index("-MF") + 1] = str(mirror / "adapter.d")
            commands.append(command)
    return commands


def _first_error(commands: list[list[str]], mirror: Path) -> Outcome | None:
    outcomes = (attempt(*command, "-fdiagnostics-color=never", cwd=mirror / "build") for command in commands)
    return next((outcome for outcome in outcomes if outcome.returncode), None)


@inside_mesa("mismatch", ci=True)
def check_mismatch(work: Workspace, report: Report) -> None:
    """a host header that differs from what we assume stops the build"""
    mirror = _mirror(work)
    commands = _adapter_commands(work, mirror)
    if error := _first_error(commands, mirror):
        raise Failure(f"the adapter does not compile against unchanged headers:\n{describe(error)}")

    for change, name, pattern, replacement in HEADER_CHANGES:
        header = mirror / "tree/src" / name
        original = header.read_text()
        changed = re.sub(pattern, replacement, original, count=1, flags=re.MULTILINE | re.DOTALL)
        if changed == original:
            raise Failure(f"{pattern} is not in {name}")
        header.write_text(changed)
        error = _first_error(commands, mirror)
        header.write_text(original)
        # An error in one of Mesa's own files would say nothing of our checks.
        ours = error is not None and re.search(
            r"error: .*nirlayout|nirlayout/\S+: (error|note: in expansion)", error.stderr
        )
        report.expect(
            bool(ours), f"the build stops when {change}", describe(error) if error else "it compiles"
        )
