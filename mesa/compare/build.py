"""A build of the tree with the library in it, in a folder of its own, so that the tree is only read."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import patch
from ..dependencies import COMPILER
from ..probe import Obstacle

# Only the compiler's own libraries are wanted. Each option is given if the tree has it.
OPTIONS = {
    "nirlayout": "enabled",
    "opengl": "false",
    **dict.fromkeys(["platforms", "gallium-drivers", "vulkan-drivers", "video-codecs"], ""),
    **dict.fromkeys(
        ["egl", "gbm", "gles1", "gles2", "glvnd", "glx", "shader-cache", "xmlconfig"], "disabled"
    ),
    **dict.fromkeys(["expat", "libunwind", "llvm", "spirv-tools", "valgrind", "zlib", "zstd"], "disabled"),
}
# Assertions are on, since they say which calls have an answer.
SETTINGS = ["--wrap-mode=nodownload", "-Dbuildtype=plain", "-Db_ndebug=false", "-Drust_args=-Copt-level=1"]
# Only what the comparison calls has to link.
SETTINGS += ["-Dc_args=-ffunction-sections -fdata-sections"]
# The programs run here, so a package's settings for its target must not reach them.
TARGET_VARIABLES = ["CC", "CXX", "RUSTC", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS"]


def _environment() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in TARGET_VARIABLES}
    for name in ("CC", "CXX", "RUSTC"):
        if compiler := variables.get(f"{name}_FOR_BUILD"):
            variables[name] = compiler
    return variables | {"PYTHONDONTWRITEBYTECODE": "1", "LC_ALL": "C.UTF-8"}


def native_file(folder: Path, binaries: str = "") -> str:
    """Writes a native file for meson in `folder`, and gives the option that names it."""
    # Mesa tries each `python3.N`, and stops at one that does not run, such as an idle shim of pyenv's.
    found = filter(shutil.which, (f"python3.{minor}" for minor in range(6, 30)))
    broken = (
        name for name in found if subprocess.run([name, "-V"], capture_output=True, check=False).returncode
    )
    pythons = "".join(f"{name} = '{sys.executable}'\n" for name in broken)
    path, text = folder / "native.ini", f"[binaries]\n{binaries}{pythons}"
    if not path.exists():
        path.write_text(text)
    return f"--native-file={path}"


class Build:
    def __init__(self, work: Path) -> None:
        self.tree = work / "tree"
        self.folder = work / "build"
        self._commands: dict[str, dict[str, str]] = {}

    def run(self, command: Sequence[str | Path], failure: str) -> str:
        """Runs a command in the build folder. Its errors follow `failure` in an Obstacle."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            outcome = subprocess.run(
                command,
                cwd=self.folder,
                env=_environment(),
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
        except FileNotFoundError as error:
            raise Obstacle(f"the comparison needs {command[0]}, which is not installed") from error
        if outcome.returncode:
            lines = (outcome.stdout + outcome.stderr).splitlines()
            # Meson's log names each `-Werror` flag that the compiler has.
            errors = [line.strip() for line in lines if re.search(r"(?i)(?<!-W)error|undefined", line)]
            errors = [line for line in errors if len(line) < 500] or lines[-1:]
            raise Obstacle(f"{failure}: {' / '.join(errors[:3])}")
        return outcome.stdout

    def _lay_over(self, original: Path, files: patch.Files) -> None:
        """src/compiler is a copy. The rest, which is most of the tree, is links."""
        copied = {
            path.relative_to(original): path.read_bytes()
            for path in (original / COMPILER).rglob("*")
            if path.is_file() and not path.is_relative_to(original / patch.LIBRARY)
        }
        patch.write(self.tree, copied | files, owned=COMPILER)
        for path in [*original.iterdir(), *(original / "src").iterdir()]:
            link = self.tree / path.relative_to(original)
            if link.is_symlink() and link.readlink() != path:
                link.unlink()
            if not link.is_symlink() and not link.exists() and path.name != ".git":
                link.symlink_to(path)

    def set_up(self, original: Path, files: patch.Files) -> None:
        self._lay_over(original, files)
        if not (self.folder / "build.ninja").exists():
            declared = files[patch.locate(original, "meson.options")].decode()
            options = [f"-D{name}={value}" for name, value in OPTIONS.items() if f"  '{name}',\n" in declared]
            options.append(native_file(self.tree.parent))
            self.run(["meson", "setup", self.folder, self.tree, *SETTINGS, *options], "meson setup fails")
        self.run(["ninja", "build.ninja"], "meson setup fails")
        entries = json.loads((self.folder / "compile_commands.json").read_text())
        self._commands = {Path(entry["file"]).name: entry for entry in reversed(entries)}

    def objects(self, sources: Sequence[str]) -> list[str]:
        """What those of the sources that this tree has are compiled to."""
        return [self._commands[source]["output"] for source in sources if source in self._commands]

    def compiler_for(self, source: str) -> list[str]:
        """The command that compiles that source, without its input and its outputs."""
        words = shlex.split(self._commands[source]["command"])
        return words[: words.index("-MD")]

    def gcov(self) -> list[str]:
        compilers = json.loads((self.folder / "meson-info/intro-compilers.json").read_text())
        usual = "llvm-cov gcov" if compilers["host"]["c"]["id"] == "clang" else "gcov"
        return shlex.split(os.environ.get("GCOV", usual))
