"""Builds one C program against stock Mesa and against nirlayout. See mesa_reference.h for the C side."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHADERS = ROOT / "tests" / "shaders"
MESA_VERSION = "25.2.6"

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


def run(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Returns what the command printed, or exits with its complaint."""
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        shown = shlex.join(map(str, command[:6])) + (" ..." if len(command) > 6 else "")
        sys.exit(f"{result.stdout[-4000:]}{result.stderr}{shown} failed with status {result.returncode}")
    return result.stdout


@dataclass(frozen=True)
class Library:
    """A built library, and how to compile against it."""

    name: str
    build: Path
    compile_flags: list[str]
    link_flags: list[str]

    def link(self, sources: Iterable[Path], program: Path, flags: Sequence[str] = ()) -> Path:
        compiler = shlex.split(os.environ.get("CC", "cc"))
        program.parent.mkdir(parents=True, exist_ok=True)
        run([*compiler, "-o", program, *sources, *self.compile_flags, *flags, *self.link_flags], self.build)
        return program


def meson_build(source: Path, build: Path, options: Sequence[str] = (), targets: Sequence[str] = ()) -> None:
    meson = ROOT / "scripts" / "meson"
    if not (build / "build.ninja").exists():
        print(f"building {source} in {build}", file=sys.stderr)
        run([meson, "setup", build, source, *options])
    run([meson, "compile", "-C", build, *targets])


def stock_mesa(tree: Path, build: Path, assertions: bool = False) -> Library:
    # Mesa's generators would leave __pycache__ folders in its tree.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    meson_build(
        tree, build, [*MESA_OPTIONS, f"-Db_ndebug={str(not assertions).lower()}"], [MESA_MODEL_TARGET]
    )

    targets = json.loads((build / "meson-info" / "intro-targets.json").read_text())
    steps = {target["name"]: target["target_sources"] for target in targets}
    compile_step, link_step = steps[MESA_MODEL_TARGET]
    flags = compile_step["parameters"]
    if not any(
        path.endswith("/glsl_types.c") for step in steps["compiler"] for path in step.get("sources", [])
    ):
        sys.exit(f"{build} is not stock Mesa: it does not compile glsl_types.c")
    if f'-DPACKAGE_VERSION="{MESA_VERSION}"' not in flags:
        sys.exit(f"{build} is not a build of Mesa {MESA_VERSION}")
    if "-O2" not in flags or ("-DNDEBUG" in flags) == assertions:
        sys.exit(f"{build} should be built with -O2 and {'with' if assertions else 'without'} assertions")
    return Library("mesa", build, flags, link_step["parameters"])


def nirlayout(build: Path) -> Library:
    meson_build(ROOT, build, targets=["nirlayout:static_library"])
    includes = [f"-I{ROOT / folder}" for folder in ("include", "include/compiler", "include/compiler/nir")]
    flags = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Werror", *includes]
    return Library("nirlayout", build, flags, [str(build / "libnirlayout.a"), "-lpthread", "-ldl", "-lm"])


def absolute(text: str) -> Path:
    return Path(text).resolve()


def mesa_tree(text: str) -> Path:
    version = absolute(text) / "VERSION"
    if not version.is_file() or version.read_text().strip() != MESA_VERSION:
        raise argparse.ArgumentTypeError(f"{text} is not the source of Mesa {MESA_VERSION}")
    return version.parent


def argument_parser(description: str | None, builds_mesa: bool) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tree", metavar="MESA_TREE", type=mesa_tree, help="see scripts/mesa-source")
    parser.add_argument(
        "--build",
        type=absolute,
        default=os.environ.get("NIRLAYOUT_BUILD", str(ROOT / "build")),
        help="nirlayout's build folder, where the programs go too (default: $NIRLAYOUT_BUILD, or build)",
    )
    if builds_mesa:
        parser.add_argument(
            "--mesa-build",
            type=absolute,
            default=os.environ.get("MESA_BUILD"),
            help="Mesa's build folder, reused if it exists (default: $MESA_BUILD, or one under target/)",
        )
    return parser


def both_libraries(options: argparse.Namespace, assertions: bool = False) -> tuple[Library, Library]:
    default = ROOT / "target" / f"mesa-{MESA_VERSION}{'-assertions' if assertions else ''}"
    return stock_mesa(options.tree, options.mesa_build or default, assertions), nirlayout(options.build)


def finish(results: Sequence[bool]) -> int:
    """Prints the tally and returns the exit status. Checking nothing is a failure."""
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if results and all(results) else 1
