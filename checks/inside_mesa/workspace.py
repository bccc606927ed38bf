"""The work folder: one copy of the tree and one build of it, first stock and then with nirlayout.

tree/     the copy that mesa/apply edits      stock/    stock binaries and results, made once
build/    its meson build                     ours/     our binaries and results, made on every run
scratch/  a folder for each check
"""

import json
import shutil
from pathlib import Path

from checks.support.commands import Argument, Failure, run
from checks.support.context import empty_folder, version_of
from checks.support.paths import ROOT
from mesa.compare.build import native_file

from .side import Side

APPLY = ROOT / "mesa/apply"

COMMON_OPTIONS = [
    "-Dbuildtype=release",
    "-Dplatforms=",
    "-Dglx=disabled",
    "-Degl=enabled",
    "-Dgbm=disabled",
    "-Dglvnd=enabled",
    "-Dxmlconfig=disabled",
    "-Dvideo-codecs=",
]
UNIT_TESTS = ["nir_tests", "spirv_tests", "general_ir_test", "sampler_types_test"]
ARCHIVES = [
    "libvtn.a",
    "libnir.a",
    "libcompiler.a",
    "libmesa_util.a",
    "libmesa_util_simd.a",
    "libmesa_util_sse41.a",
    "libmesa_util_clflush.a",
    "libmesa_util_clflushopt.a",
    "libblake3.a",
    "libmesa_util_c11.a",
]


def compile_commands(build: Path) -> dict[Path, str]:
    """Each source file of a build, as the build names it, with the command that compiles it."""
    entries = json.loads((build / "compile_commands.json").read_text())
    return {Path(entry["file"]): entry["command"] for entry in entries}


class Workspace:
    options: tuple[str, ...] = (
        "-Dgallium-drivers=llvmpipe",
        "-Dvulkan-drivers=swrast",
        "-Dllvm=enabled",
        "-Dbuild-tests=true",
    )
    products: tuple[str, ...] = ("libvulkan_lvp.so", *UNIT_TESTS, *ARCHIVES)

    def __init__(
        self, source: Path, root: Path, assertions: bool, optimization: str, cases: int | None = None
    ) -> None:
        """`cases` replaces the number of cases in the checks that choose their own."""
        self.optimization = optimization
        self.cases = cases
        self.source = source.resolve()
        self.root = root.resolve()
        self.assertions = assertions
        self.version = version_of(source)
        self.tree = self.root / "tree"
        self.build = self.root / "build"
        self.stock = Side(self.root / "stock", self.version, unchanging=True)
        self.ours = Side(self.root / "ours", self.version, unchanging=False)
        self.sides = (self.stock, self.ours)
        if self.root.is_relative_to(self.source) or self.source.is_relative_to(self.root):
            raise Failure(f"the Mesa tree {self.source} and the work folder {self.root} overlap")

    def scratch(self, name: str) -> Path:
        """An empty folder."""
        return empty_folder(self.root / "scratch" / name)

    def target(self, name: str) -> str:
        return next(target for target in self._targets() if Path(target).name == name)

    def setup_command(self, build: Path) -> list[Argument]:
        ndebug = f"-Db_ndebug={str(not self.assertions).lower()}"
        options = [*COMMON_OPTIONS, f"-Doptimization={self.optimization}", *self.options]
        return ["meson", "setup", build, self.tree, native_file(self.root), ndebug, *options]

    def build_stock(self, llvm_config: str) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        if not self.tree.exists():
            shutil.copytree(self.source, self.scratch("tree"), symlinks=True, dirs_exist_ok=True).rename(
                self.tree
            )
        native_file(self.root, f"llvm-config = '{llvm_config}'\n")
        if not (self.build / "build.ninja").exists():
            run(*self.setup_command(self.build))
        self._require_same_configuration()

        complete = self.stock.folder / "complete"
        if not complete.exists():
            if (self.tree / "src/compiler/nirlayout").exists():
                raise Failure(f"{self.tree} already holds nirlayout, so stock Mesa cannot be built from it")
            self.rebuild(self.stock)
            complete.touch()

    def build_ours(self) -> None:
        run(APPLY, self.tree)
        self.rebuild(self.ours)
        if any(file.name == "glsl_types.c" for file in compile_commands(self.build)):
            raise Failure(f"meson chose Mesa's own C: see {self.build}/meson-logs/meson-log.txt")

    def _require_same_configuration(self) -> None:
        options = json.loads((self.build / "meson-info/intro-buildoptions.json").read_text())
        assertions = any(option["name"] == "b_ndebug" and option["value"] == "false" for option in options)
        if (version_of(self.tree), assertions) != (self.version, self.assertions):
            state = "on" if assertions else "off"
            raise Failure(f"{self.root} holds Mesa {version_of(self.tree)} with assertions {state}")

    def _targets(self) -> list[str]:
        """Those of the programs, drivers and archives that this version has."""
        wanted = {self.stock.llvmpipe.name, "libEGL_mesa.so.0.0.0", *self.products}
        listing = run("ninja", "-C", self.build, "-t", "targets", "all").splitlines()
        targets = (line.partition(":")[0] for line in listing)
        return [target for target in targets if target.startswith("src/") and Path(target).name in wanted]

    def rebuild(self, side: Side) -> None:
        targets = self._targets()
        run("ninja", "-C", self.build, *targets)
        side.fill(self.build, targets)
