"""The manual's meson and CMake projects, which fail to build when a pipeline's stages do not match."""

import shutil
import tempfile
from pathlib import Path

from checks.platforms.cmake import CMAKE, build_project, install_with_inspector, write_project
from checks.support import manual
from checks.support.commands import Argument, attempt, describe, run
from checks.support.context import Context
from checks.support.needs import GLSLANG
from checks.support.paths import MESON, SHADERS
from checks.support.registry import check
from checks.support.report import Report

TWO_HEADERS = """
cmake_minimum_required(VERSION 3.20)
project(game C)
find_package(nirlayout REQUIRED COMPONENTS inspector)
add_executable(game game.c)
nirlayout_host_header(game SHADER sky/trace.rgen OUTPUT sky.h GLSLANG_OPTIONS --target-env vulkan1.2)
nirlayout_host_header(game SHADER sea/trace.rgen OUTPUT sea.h GLSLANG_OPTIONS --target-env vulkan1.2)
"""
RAY_SHADER = """#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) buffer NAME { uint rays; };
void main() { rays = gl_LaunchSizeEXT.x; }
"""
GAME = '#include "sea.h"\n#include "sky.h"\nint main(void) { return sizeof(Sea) + sizeof(Sky) != 8; }\n'


@check("packaging/host-headers", CMAKE | GLSLANG, ci=True)
def host_headers(context: Context, report: Report) -> None:
    """CMake makes headers from two ray shaders that have one file name"""
    with tempfile.TemporaryDirectory() as name:
        prefix = Path(name, "prefix")
        install_with_inspector(context, prefix)
        project = write_project(Path(name, "game"), {"CMakeLists.txt": TWO_HEADERS, "game.c": GAME})
        for block in ("Sky", "Sea"):
            write_project(project / block.lower(), {"trace.rgen": RAY_SHADER.replace("NAME", block)})
        report.expect_success(
            attempt(build_project(project, prefix) / "game"), "each header has its own type"
        )


@check("packaging/bad-pipeline", CMAKE, ci=True)
def bad_pipeline(context: Context, report: Report) -> None:
    """the manual's meson and CMake projects build a good pipeline, and fail on a bad one"""
    files = manual.files("docs/linking.md")
    with tempfile.TemporaryDirectory() as name:
        prefix, project = Path(name, "prefix"), write_project(Path(name, "game"), files)
        install_with_inspector(context, prefix)
        (project / "native.ini").write_text(f"[binaries]\nnirlayout = '{prefix}/bin/nirlayout'\n")
        tools: dict[str, tuple[list[Argument], list[Argument]]] = {
            "meson": (
                [MESON, "setup", "meson", "--native-file=native.ini"],
                [MESON, "compile", "-C", "meson"],
            ),
            "CMake": (
                ["cmake", "-B", "cmake", f"-DCMAKE_PREFIX_PATH={prefix}"],
                ["cmake", "--build", "cmake"],
            ),
        }
        for tool, (configure, build) in tools.items():
            shutil.copyfile(SHADERS / "cases/binding_conflict.vert.spv", project / "scene.vert.spv")
            shutil.copyfile(SHADERS / "link/bindless.frag.spv", project / "scene.frag.spv")
            run(*configure, cwd=project)
            report.expect_success(attempt(*build, cwd=project), f"{tool} builds a pipeline that links")

            shutil.copyfile(SHADERS / "cases/binding_conflict.frag.spv", project / "scene.frag.spv")
            for when in ("once a shader conflicts", "again on the next build"):
                outcome = attempt(*build, cwd=project)
                has_failed = outcome.returncode != 0 and "layout-07990" in outcome.stdout + outcome.stderr
                report.expect(has_failed, f"{tool} fails {when}, and shows why", describe(outcome))
