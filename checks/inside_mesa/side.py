"""One side of the comparison: the binaries of a build, set aside in a folder of their own."""

import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from checks.support.commands import run
from checks.support.context import empty_folder

T = TypeVar("T")


@dataclass(frozen=True)
class Side:
    folder: Path
    version: str
    unchanging: bool

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def llvmpipe(self) -> Path:
        return self.folder / f"libgallium-{self.version}.so"

    @property
    def lavapipe(self) -> Path:
        return self.folder / "libvulkan_lvp.so"

    def fill(self, build: Path, targets: list[str]) -> None:
        empty_folder(self.folder)
        for target in map(Path, targets):
            if target.suffix == ".a":
                # Meson's archives are thin: they only name objects, which the next build replaces.
                members = run("ar", "t", target, cwd=build).splitlines()
                run("ar", "qcs", self.folder / target.name, *members, cwd=build)
            else:
                shutil.copy2(build / target, self.folder)
        shutil.copy(build / "src/egl/50_mesa.json", self.folder)
        (self.folder / "libEGL_mesa.so.0").symlink_to("libEGL_mesa.so.0.0.0")

    def gl_environment(self) -> dict[str, str]:
        return {
            "LD_LIBRARY_PATH": str(self.folder),
            "__EGL_VENDOR_LIBRARY_FILENAMES": str(self.folder / "50_mesa.json"),
            "MESA_SHADER_CACHE_DISABLE": "true",
            "PIGLIT_PLATFORM": "surfaceless_egl",
        }

    def remembered(self, question: str, answer: Callable[["Side"], T]) -> T:
        """`answer(self)`, which is JSON data. A side that never changes works it out only once."""
        record = self.folder / f"{question}.json"
        if not (self.unchanging and record.exists()):
            record.write_text(json.dumps(answer(self), indent=1))
        return cast(T, json.loads(record.read_text()))


def vulkan_environment(driver: Path) -> dict[str, str]:
    """Makes the Vulkan loader see this driver and nothing else."""
    manifest = driver.with_suffix(".icd.json")
    description = {"library_path": str(driver), "api_version": "1.3.0"}
    manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": description}))
    return {
        "VK_DRIVER_FILES": str(manifest),
        "VK_LOADER_LAYERS_DISABLE": "~all~",
        "MESA_SHADER_CACHE_DISABLE": "true",
    }


def llvm_libraries(driver: Path) -> str:
    """Those that the driver links, as LD_PRELOAD takes them."""
    return " ".join(re.findall(r"\[(libLLVM.*)\]", run("readelf", "--dynamic", driver)))
