"""Stock Mesa's compiler libraries and the stand-alone library, built with meson."""

import json
import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .commands import STRICT, Argument, Failure, run
from .needs import REFERENCE_VERSION
from .paths import MESON, ROOT, include_flags

# No drivers: only the compiler's libraries get built.
MESA_OPTIONS = [
    "--wrap-mode=nodownload",
    "-Dbuildtype=release",
    "-Doptimization=2",
    "-Dopengl=false",
    *(f"-D{option}=" for option in ("platforms", "gallium-drivers", "vulkan-drivers", "video-codecs")),
    *(f"-D{api}=disabled" for api in ("egl", "gbm", "gles1", "gles2", "glvnd", "glx")),
    *(f"-D{library}=disabled" for library in ("expat", "libunwind", "llvm", "valgrind", "zlib", "zstd")),
    "-Dshader-cache=disabled",
    "-Dxmlconfig=disabled",
]
# This tool links libcompiler, libnir, libvtn and libmesa_util, so its flags are the ones to borrow.
MESA_MODEL_TARGET = "spirv2nir"
SYSTEM_LIBRARIES = ["-lpthread", "-ldl", "-lm"]


def compiler(is_cpp: bool = False) -> list[str]:
    return shlex.split(os.environ.get("CXX", "c++") if is_cpp else os.environ.get("CC", "cc"))


@dataclass(frozen=True)
class Library:
    """A built library, and how to compile against it."""

    build: Path
    compile_flags: list[str]
    link_flags: list[str]
    # The commands for C and for C++, if the library is another machine's.
    compilers: tuple[str, str] | None = None

    def link(self, sources: Sequence[Path], program: Path, *flags: Argument) -> Path:
        """Builds a program, as C++ if a source is. It may include the headers at the top of ctests/."""
        is_cpp = any(source.suffix == ".cc" for source in sources)
        command = [*self.compile_command(is_cpp), "-o", str(program), *map(str, sources)]
        run(*command, *self.link_flags, *flags, cwd=self.build)
        return program

    def compile_command(self, is_cpp: bool) -> list[str]:
        flags = [flag for flag in self.compile_flags if not (is_cpp and flag.startswith("-std="))]
        command = shlex.split(self.compilers[is_cpp]) if self.compilers else compiler(is_cpp)
        return [*command, *flags, *["-std=c++17"] * is_cpp, f"-iquote{ROOT / 'ctests'}"]


def meson_build(source: Path, build: Path, options: Iterable[str] = (), targets: Iterable[str] = ()) -> None:
    if not (build / "build.ninja").exists():
        run(MESON, "setup", build, source, *options)
    run(MESON, "compile", "-C", build, *targets)


def _build_steps(build: Path) -> dict[str, list[dict[str, list[str]]]]:
    targets = json.loads((build / "meson-info" / "intro-targets.json").read_text())
    return {target["name"]: target["target_sources"] for target in targets}


def mesa_library(build: Path) -> Library:
    """The compiler libraries in a build of Mesa."""
    compile_step, link_step = _build_steps(build)[MESA_MODEL_TARGET]
    return Library(build, compile_step["parameters"], link_step["parameters"])


def stock_mesa(tree: Path, build: Path, assertions: bool) -> Library:
    meson_build(
        tree, build, [*MESA_OPTIONS, f"-Db_ndebug={str(not assertions).lower()}"], [MESA_MODEL_TARGET]
    )

    library, steps = mesa_library(build), _build_steps(build)
    flags = library.compile_flags
    if not any(
        path.endswith("/glsl_types.c") for step in steps["compiler"] for path in step.get("sources", [])
    ):
        raise Failure(f"{build} is not stock Mesa: it does not compile glsl_types.c")
    if f'-DPACKAGE_VERSION="{REFERENCE_VERSION}"' not in flags:
        raise Failure(f"{build} is not a build of Mesa {REFERENCE_VERSION}")
    if "-O2" not in flags or ("-DNDEBUG" in flags) == assertions:
        raise Failure(
            f"{build} should be built with -O2 and {'with' if assertions else 'without'} assertions"
        )
    return library


def nirlayout(build: Path, checkout: Path = ROOT) -> Library:
    meson_build(checkout, build, targets=["nirlayout:static_library"])
    flags = ["-std=c11", "-O2", *STRICT, *include_flags(checkout)]
    return Library(build, flags, [str(build / "libnirlayout.a"), *SYSTEM_LIBRARIES])
