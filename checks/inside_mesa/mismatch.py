"""The comparison of the host's headers with the Rust side, at setup."""

import shlex
import shutil
import sys
from pathlib import Path

from checks.platforms.mismatch import edited
from checks.support.commands import run
from checks.support.paths import MESON
from checks.support.report import Report

from .suite import inside_mesa
from .workspace import Workspace, compile_commands

# What a new release might do: what changes, what the reason must name, the header in src/,
# a pattern in it, and its replacement.
HEADER_CHANGES = [
    (
        "a base type is added",
        "GLSL_TYPE_DOUBLE",
        "compiler/glsl_types.h",
        r"^ +GLSL_TYPE_DOUBLE,$",
        r"GLSL_TYPE_NEW, \g<0>",
    ),
    (
        "a type's fields swap",
        "vector_elements",
        "compiler/glsl_types.h",
        r"(vector_elements)(;.*?uint8_t )(matrix_columns)",
        r"\3\2\1",
    ),
    (
        "a type's bits swap",
        "sampler_shadow",
        "compiler/glsl_types.h",
        r"(sampler_shadow)(:1;.*?)(sampler_array)",
        r"\3\2\1",
    ),
    (
        "a type grows",
        "struct glsl_type has",
        "compiler/glsl_types.h",
        r"^ +\} fields;",
        r"\g<0> void *added;",
    ),
    (
        "a member's fields swap",
        "component",
        "compiler/glsl_types.h",
        r"int (component)(;.*?int )(offset)",
        r"int \3\2\1",
    ),
    (
        "a member's flag bits move",
        "centroid",
        "compiler/glsl_types.h",
        r"unsigned centroid:1;",
        r"unsigned added:1; \g<0>",
    ),
    (
        "a sampler dimension is added",
        "GLSL_SAMPLER_DIM_CUBE",
        "compiler/shader_enums.h",
        r"^ +GLSL_SAMPLER_DIM_CUBE,",
        r"GLSL_SAMPLER_DIM_NEW, \g<0>",
    ),
    (
        "a matrix layout is added",
        "GLSL_MATRIX_LAYOUT_COLUMN_MAJOR",
        "compiler/glsl_types.h",
        r"^ +GLSL_MATRIX_LAYOUT_COLUMN_MAJOR,",
        r"GLSL_MATRIX_LAYOUT_NEW, \g<0>",
    ),
    (
        "an output's fields swap",
        "component_mask",
        "compiler/nir/nir_xfb_info.h",
        r"(component_mask)(;.*?)(component_offset)",
        r"\3\2\1",
    ),
    (
        "the info's fields swap",
        "buffers_written",
        "compiler/nir/nir_xfb_info.h",
        r"(buffers_written)(;.*?)(streams_written)",
        r"\3\2\1",
    ),
    (
        "a buffer's fields swap",
        "stride",
        "compiler/nir/nir_xfb_info.h",
        r"(stride)(;.*?)(varying_count)",
        r"\3\2\1",
    ),
    (
        "a varying's buffer widens",
        "buffer",
        "compiler/nir/nir_xfb_info.h",
        r"(\*type;\s+)uint8_t",
        r"\1uint32_t",
    ),
]


# As much of Mesa's meson files as the library's own rely on. All of them would take four times as long.
HOST = """
project('host', 'c', default_options: ['c_std=c11'])
prog_python = find_program({python!r})
pre_args = {defines!r}
c_args = []
c_cpp_args = []
builtin_types_h = []
inc_compiler = []
inc_include = []
inc_src = []
idep_mesautil = declare_dependency()
subdir('src/compiler/nirlayout')
"""


def _small_host(work: Workspace) -> Path:
    """A tree in which src/compiler is a copy. Touching the real headers would rebuild all of Mesa."""
    tree = work.scratch("mismatch")
    shutil.copytree(work.tree / "src/compiler", tree / "src/compiler")
    for original in [*work.tree.glob("src/*"), work.tree / "include"]:
        link = tree / original.relative_to(work.tree)
        if not link.exists():
            link.symlink_to(original)
    command = next(
        line for file, line in compile_commands(work.build).items() if file.name == "type_checks.c"
    )
    defines = [flag for flag in shlex.split(command) if flag.startswith("-D")]
    (tree / "meson.build").write_text(HOST.format(python=sys.executable, defines=defines))
    (tree / "meson.options").write_text("option('nirlayout', type: 'feature')\n")
    return tree


def _choice(tree: Path) -> str:
    """What the summary says is used, and why."""
    printed = run(MESON, "setup", "--reconfigure", tree / "build", tree)
    return printed.partition("Types and transform feedback")[2]


@inside_mesa("mismatch", ci=True)
def check_mismatch(work: Workspace, report: Report) -> None:
    """a host header that differs from the Rust side makes Mesa fall back on its own C, and say why"""
    tree = _small_host(work)
    choice = _choice(tree)
    report.expect("can build it" in choice, "with unchanged headers, the library is used", choice)
    for change, named, header, pattern, replacement in HEADER_CHANGES:
        with edited(tree / "src" / header, pattern, replacement):
            choice = _choice(tree)
        falls_back = all(text in choice for text in ("Mesa's own C", "layout mismatch", named))
        report.expect(falls_back, f"Mesa falls back when {change}", choice)
