"""A driver outside Mesa that brings Mesa's src/util."""

import re
import sys
from itertools import permutations, product
from pathlib import Path

from checks.drivers.passes import VALGRIND
from checks.support.commands import STRICT, Argument, attempt, describe
from checks.support.context import Context
from checks.support.libraries import MESA_OPTIONS, compiler, meson_build
from checks.support.needs import REFERENCE_MESA, REFERENCE_VERSION, Needs
from checks.support.paths import ROOT, SHADERS, include_flags
from checks.support.registry import check
from checks.support.report import Report

HERE = Path(__file__).resolve().parent
MODULE = SHADERS / "stage_images.frag.spv"
GUARD = "nirlayout_must_be_built_with_mesa_util"
# What Mesa's own build defines on Linux, as far as its headers need it.
DEFINES = [
    "-D_GNU_SOURCE",
    "-DHAVE_PTHREAD",
    "-DHAVE_STRUCT_TIMESPEC",
    "-DHAVE_ENDIAN_H",
    "-DHAVE_SECURE_GETENV",
]


def mesa_util(context: Context, version: str, assertions: bool) -> tuple[list[str], list[Path]]:
    """Builds libmesa_util. Gives the flags of a driver that has only that part of Mesa, and the archives."""
    tree = context.mesa_tree(version)
    build = context.mesa_work / f"util-{version}{'-assertions' * assertions}"
    # Mesa 26.1 tries each Python's name in turn, and stops at a shim for one that is not installed.
    python = context.scratch("util-python") / "native.ini"
    python.write_text(f"[binaries]\npython3.16 = '{sys.executable}'\n")
    options = [
        *MESA_OPTIONS,
        f"--native-file={python}",
        "-Doptimization=0",
        f"-Db_ndebug={str(not assertions).lower()}",
    ]
    meson_build(tree, build, options, ["mesa_util"])
    brought = context.scratch(f"{build.name}-headers")
    for folder in ("util", "c11"):
        (brought / folder).symlink_to(tree / "src" / folder)
    folders = (brought, tree / "include", build / "src")
    archives = sorted(build.glob("src/**/*.a"), key=lambda path: (path.name != "libmesa_util.a", path))
    return [*DEFINES, *(f"-isystem{folder}" for folder in folders)], archives


def headers_meet(report: Report, work: Path, version: str, theirs: list[str]) -> None:
    failures = []
    # A folder of system headers is searched last, so the other order takes plain ones and no -Werror.
    orders = (
        [*STRICT, *include_flags(), *theirs],
        [*(f.replace("-isystem", "-I") for f in theirs), *include_flags()],
    )
    for headers, folders, is_cpp in product(
        permutations(("nir.h", "util/format/u_format.h")), orders, (0, 1)
    ):
        source = work / ("both.cc" if is_cpp else "both.c")
        source.write_text("".join(f'#include "{name}"\n' for name in (*headers, "nirlayout.h", "util/set.h")))
        outcome = attempt(*compiler(bool(is_cpp)), *folders, "-fsyntax-only", source)
        failures += [describe(outcome)] if outcome.returncode else []
    report.expect_none(failures, f"nir.h and {version}'s u_format.h compile in either order, as C and C++")


@check("drivers/own-util", REFERENCE_MESA | Needs(mesa=("26.1.6",), debian=("valgrind",)))
def own_util(context: Context, report: Report) -> None:
    """a driver that links libmesa_util runs clean, with Mesa's assertions on and off"""
    work, build = context.scratch("own-util"), context.work / "with-mesa-util"
    meson_build(ROOT, build, ["-Dmesa_util=true"], ["nirlayout:static_library"])
    declared = re.findall(r"layout\([^)]*\b(r\w*\d\w*)\b", MODULE.with_suffix("").read_text())
    report.note(f"the shader declares {', '.join(declared)}")
    outputs = set()
    for version, assertions in ((REFERENCE_VERSION, False), (REFERENCE_VERSION, True), ("26.1.6", True)):
        flags, archives = mesa_util(context, version, assertions)
        if assertions:
            headers_meet(report, work, version, flags)
        command: list[Argument] = [
            *compiler(),
            *STRICT,
            *include_flags(),
            *flags,
            f"-I{ROOT / 'ctests'}",
            HERE / "own_util.c",
        ]
        rest: list[Argument] = [
            "-Wl,--start-group",
            *archives,
            "-Wl,--end-group",
            "-lpthread",
            "-lm",
            "-lstdc++",
        ]
        subject = f"{version} with{'' if assertions else 'out'} assertions"
        linked = attempt(*command, build / "libnirlayout.a", *rest, "-o", work / "driver")
        outcome = linked if linked.returncode else attempt(*VALGRIND, work / "driver", MODULE)
        report.expect_success(outcome, f"on {subject}, the driver runs clean under valgrind")
        outputs.add(outcome.stdout)
        refused = attempt(*command, *context.nirlayout.link_flags, *rest, "-o", work / "mixed")
        report.expect(
            GUARD in refused.stderr, "the library with its own ralloc does not link", describe(refused)
        )
    formats = outputs.pop().split()
    report.expect(not outputs and len(formats) >= len(declared) > 0, f"each finds {', '.join(formats)}")
