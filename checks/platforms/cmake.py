"""Use an install from a CMake project outside the checkout, and the checkout as a static subproject."""

import re
import shutil
import tempfile
from pathlib import Path

from checks.support import manual
from checks.support.commands import attempt, describe, run
from checks.support.context import Context
from checks.support.libraries import meson_build
from checks.support.needs import GLSLANG, Needs
from checks.support.paths import MESON, ROOT
from checks.support.registry import check
from checks.support.report import Report

from .harnesses import with_harnesses
from .linking import DRIVER
from .machines import WINDOWS

CMAKE = Needs(debian=("cmake", "make"))
PAGE = "docs/platforms.md"
DRIVERS = f"""
cmake_minimum_required(VERSION 3.20)
project(drivers C)
find_package(nirlayout REQUIRED)
foreach(flavour nirlayout shared static)
  add_executable(${{flavour}} {DRIVER})
  target_link_libraries(${{flavour}} PRIVATE nirlayout::${{flavour}})
endforeach()
"""


def install(build: Path, prefix: Path) -> None:
    """Installs a build, and then moves it to `prefix`."""
    staging = prefix.with_name("staging")
    run(MESON, "install", "-C", build, "--destdir", staging)
    (staging / "usr/local").rename(prefix)


def install_with_inspector(context: Context, prefix: Path) -> None:
    meson_build(ROOT, context.build, targets=["nirlayout:shared_library"])
    install(context.build, prefix)
    (prefix / "bin").mkdir(exist_ok=True)
    shutil.copy(context.inspector, prefix / "bin/nirlayout")


def build_project(project: Path, prefix: Path, *options: str) -> Path:
    run("cmake", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *options)
    run("cmake", "--build", project / "build")
    return project / "build"


def write_project(folder: Path, files: dict[str, str]) -> Path:
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def links_shared(program: Path) -> bool:
    return "libnirlayout.so" in run("readelf", "--dynamic", program)


@check("packaging/cmake", CMAKE | GLSLANG, ci=True)
def cmake(context: Context, report: Report) -> None:
    """a CMake project builds and runs against an install that was moved"""
    with tempfile.TemporaryDirectory(suffix=" with spaces") as name:
        folder = Path(name)
        prefix = folder / "prefix"
        install_with_inspector(context, prefix)

        drivers = write_project(folder / "drivers", {"CMakeLists.txt": DRIVERS})
        build = build_project(drivers, prefix)
        for flavour in ("nirlayout", "shared", "static"):
            report.expect_success(attempt(build / flavour), f"a driver runs with nirlayout::{flavour}")
        report.expect(links_shared(build / "nirlayout"), "the shared library is the default")
        build_project(drivers, prefix, "-Dnirlayout_USE_STATIC_LIBS=ON")
        report.expect(not links_shared(build / "nirlayout"), "nirlayout_USE_STATIC_LIBS gives the static one")

        files = manual.files(PAGE)
        game = write_project(folder / "game", files)
        before = run(build_project(game, prefix) / "game")
        report.expect(
            before in manual.blocks(PAGE, "text"), "the manual's project prints what the manual says", before
        )
        (game / "scene.frag").write_text(files["scene.frag"].replace("vec3", "mat4 added; vec3", 1))
        after = run(build_project(game, prefix) / "game")
        report.expect(after != before, "editing the shader rebuilds the host's side", after)

        write_project(game / "sky", {"scene.frag": files["scene.frag"].replace("Scene", "Sky")})
        (game / "CMakeLists.txt").write_text(
            files["CMakeLists.txt"].replace("SHADER", "SHADER sky/scene.frag")
        )
        header = (build_project(game, prefix) / "scene.h").read_text()
        report.expect("struct Sky" in header and "struct Scene" in header, "one header serves two shaders")

        (game / "CMakeLists.txt").write_text(
            re.sub(r"nirlayout [\d.]+", "nirlayout 0.1", files["CMakeLists.txt"])
        )
        outcome = attempt("cmake", game / "build")
        report.expect(
            "compatible with requested version" in outcome.stderr, "0.1 is refused", describe(outcome)
        )


@check("platforms/windows-cmake", CMAKE | WINDOWS.needs)
def cmake_for_windows(context: Context, report: Report) -> None:
    """a CMake project for Windows builds against the install, and runs under wine"""
    folder = context.scratch("windows-cmake")
    install(with_harnesses(context, WINDOWS), folder / "prefix")
    project = write_project(folder / "drivers", {"CMakeLists.txt": DRIVERS})
    options = ["-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={WINDOWS.compiler()}"]
    build = build_project(project, folder / "prefix", *options)
    report.expect_success(WINDOWS.attempt(context, build / "static.exe"), "a driver runs without the DLL")
    outcome = WINDOWS.attempt(context, build / "shared.exe", cwd=folder / "prefix/bin")
    report.expect_success(outcome, "a driver runs with the DLL")


@check("packaging/static-subproject")
def static_subproject(context: Context, report: Report) -> None:
    """a meson parent with default_library=static gets the static library"""
    text = "project('driver', 'c', default_options: ['default_library=static'])\n"
    text += "executable('driver', 'driver.c', dependencies: dependency('nirlayout', fallback: 'nirlayout'))\n"
    with tempfile.TemporaryDirectory() as name:
        parent = write_project(Path(name, "parent"), {"meson.build": text, "driver.c": DRIVER.read_text()})
        (parent / "subprojects").mkdir()
        (parent / "subprojects/nirlayout").symlink_to(ROOT)
        meson_build(parent, parent / "build", ["--force-fallback-for=nirlayout"])
        report.expect_success(attempt(parent / "build/driver"), "the driver runs")
        report.expect(not links_shared(parent / "build/driver"), "it needs no shared library of ours")
        built = [path.name for path in parent.glob("build/**/libnirlayout.so*") if path.is_file()]
        report.expect_none(built, "none is built")
