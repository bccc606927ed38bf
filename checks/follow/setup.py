"""What `meson setup` chooses in a patched tree, and which flags reach rustc."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from checks.support.commands import Outcome, attempt, describe, run
from checks.support.context import Context
from checks.support.needs import REFERENCE_MESA
from checks.support.paths import MESON, ROOT
from checks.support.registry import check
from checks.support.report import Report
from mesa.patch import LIBRARY

from .trees import apply, editable

# As much of Mesa's meson files as the library's own rely on. All of them would take four times as long.
HOST = f"""
project('host', 'c', default_options: ['c_std=c11', 'buildtype=release', 'b_ndebug=if-release'])
prog_python = find_program({sys.executable!r})
pre_args = ['-D_GNU_SOURCE', '-DHAVE_ENDIAN_H', '-DHAVE_PTHREAD', '-DHAVE_SECURE_GETENV', '-DHAVE_STRUCT_TIMESPEC']
subdir('src/compiler/nirlayout')
"""
# Stands in for a rustc that lacks the flag for CET.
OLDER_RUSTC = '#!/bin/sh\ncase "$*" in *cf-protection*) exit 1 ;; esac\nexec rustc "$@"\n'


def _set_up(tree: Path, *options: str, **variables: str) -> Outcome:
    shutil.rmtree(tree.with_name("build"), ignore_errors=True)
    return attempt(MESON, "setup", tree.with_name("build"), tree, *options, env=variables)


def _falls_back(outcome: Outcome, cause: str) -> bool:
    summary = outcome.stdout.partition("Types and transform feedback")[2]
    return outcome.returncode == 0 and "Mesa's own C" in summary and cause in summary


@contextmanager
def _restored(path: Path) -> Iterator[Path]:
    original = path.read_bytes()
    yield path
    path.write_bytes(original)


def _check_flags(tree: Path, report: Report) -> None:
    build, library = tree.with_name("build"), LIBRARY / "nirlayout.o"
    outcome = _set_up(tree, RUSTFLAGS="-Cdebuginfo=2 -Copt-level=0 -Ccodegen-units=4 -Cembed-bitcode=no")
    report.expect("can build it" in outcome.stdout, "an unchanged tree uses the library", describe(outcome))
    report.expect(
        "mesa_assertions" not in (build / "build.ninja").read_text(), "a release build does not assert"
    )
    run("ninja", "-C", build, library)
    report.expect(
        "glsl_array_type" in run("readelf", "--string-dump=.debug_str", build / library),
        "RUSTFLAGS win over ours",
    )
    strong = [
        row.split()[1] for row in run("nm", "--undefined-only", build / library).splitlines() if " U " in row
    ]
    report.expect_none(
        (name for name in strong if "rust" in name), "unoptimised, it needs nothing of Rust's runtime"
    )

    with _restored(tree / "src/compiler/glsl_types.h") as header:
        header.write_text(header.read_text() + "\n")
        outcome = attempt("ninja", "-C", build, "build.ninja")
    report.expect(
        _falls_back(outcome, "glsl_types.h"), "ninja alone notices a changed header", describe(outcome)
    )


def _check_protection(tree: Path, report: Report) -> None:
    rustc = tree.with_name("rustc")
    rustc.write_text(OLDER_RUSTC)
    rustc.chmod(0o755)
    variables = {"RUSTC": str(rustc), "CFLAGS": "-fcf-protection"}
    outcome = _set_up(tree, **variables)
    report.expect(
        _falls_back(outcome, "CET"), "if CET cannot be given, Mesa uses its own C", describe(outcome)
    )
    outcome = attempt(MESON, "setup", tree.with_name("alone"), ROOT, env=variables)
    stops = outcome.returncode != 0 and "install a rustc" in outcome.stdout
    report.expect(stops, "and the stand-alone setup stops, and says what to install", describe(outcome))


@check("follow/setup", REFERENCE_MESA, ci=True)
def check_setup(context: Context, report: Report) -> None:
    """whatever happens to a patched tree, meson sets it up, and says why if it keeps Mesa's C"""
    tree = editable(context.mesa_tree(), context.scratch("setup") / "tree")
    apply(tree).check_returncode()
    (tree / "meson.build").write_text(HOST)
    _check_flags(tree, report)
    _check_protection(tree, report)

    # Mesa 24.3 lacks the first, and 22.3 the second.
    for name in ("nir/nir_defines.h", "glsl_types.c"):
        with _restored(tree / "src/compiler" / name) as path:
            path.unlink()
            outcome = _set_up(tree)
        report.expect(_falls_back(outcome, name), f"without {name}, Mesa uses its own C", describe(outcome))

    # This comparison fails, since the host is not all of Mesa.
    report.expect_success(
        apply(tree, "--compare", "--untested"), "--untested patches a tree that is not accepted"
    )
    outcome = _set_up(tree)
    report.expect(_falls_back(outcome, "the build fails"), "and that tree uses Mesa's C", describe(outcome))
    outcome = _set_up(tree, "-Dnirlayout=enabled")
    report.expect(outcome.returncode != 0, "or stops, if the library was demanded", describe(outcome))
