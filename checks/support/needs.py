"""What a check needs, whether it is there, and how to install it on Debian."""

import os
import shutil
import sys
from dataclasses import dataclass, fields
from importlib import metadata
from pathlib import Path

from .commands import Failure, attempt, run


@dataclass(frozen=True)
class Conda:
    """Packages from conda-forge, in a folder of their own. Its programs come first on a check's PATH."""

    folder: str
    arguments: tuple[str, ...]

    def is_installed(self, tools: Path) -> bool:
        return (tools / self.folder / "conda-meta").is_dir()


@dataclass(frozen=True)
class Needs:
    """Needs are joined with `|`."""

    debian: tuple[str, ...] = ()
    pypi: tuple[str, ...] = ()
    conda: tuple[Conda, ...] = ()
    # Programs that the user must put on the PATH, since no package here has them.
    programs: tuple[str, ...] = ()
    # Releases of Mesa, as source. The one that `--mesa` names is CHOSEN_MESA.
    mesa: tuple[str, ...] = ()
    corpus: bool = False

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(
            debian=_union(self.debian, other.debian),
            pypi=_union(self.pypi, other.pypi),
            conda=tuple(dict.fromkeys(self.conda + other.conda)),
            programs=_union(self.programs, other.programs),
            mesa=_union(self.mesa, other.mesa),
            corpus=self.corpus or other.corpus,
        )

    def __str__(self) -> str:
        names = {field.name: getattr(self, field.name) for field in fields(self)}
        names |= {"conda": [tool.folder for tool in self.conda], "corpus": ["yes"] * self.corpus}
        return "; ".join(f"{kind}: {' '.join(items)}" for kind, items in names.items() if items)

    def missing(self, tools: Path) -> "Needs":
        """The packages and programs that are not installed."""
        return Needs(
            debian=tuple(package for package in self.debian if not _has_debian(package)),
            pypi=tuple(name for name in self.pypi if not any(metadata.distributions(name=name))),
            conda=tuple(tool for tool in self.conda if not tool.is_installed(tools)),
            programs=tuple(program for program in self.programs if not shutil.which(program)),
        )

    def install(self, tools: Path) -> None:
        """Installs the missing packages. Those from PyPI go to the running Python's environment."""
        missing = self.missing(tools)
        if missing.debian:
            apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
            run(*apt, "update")
            # Another run of the checks may be installing too.
            patient = "--option=DPkg::Lock::Timeout=600"
            run(*apt, "install", patient, "--yes", "--no-install-recommends", *missing.debian)
        if missing.pypi:
            run(sys.executable, "-m", "pip", "install", *missing.pypi)
        for tool in missing.conda:
            prefix = f"--prefix={tools / tool.folder}"
            run("micromamba", "create", "--yes", prefix, "--channel=conda-forge", *tool.arguments)


def _union(these: tuple[str, ...], those: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(these + those))


def _has_debian(package: str) -> bool:
    try:
        return "installed" in attempt("dpkg-query", "-Wf", "${db:Status-Status} ", package).stdout.split()
    except Failure:
        # Another distribution has other names, so the check is tried, and fails if a tool is missing.
        return True


def rust(version: str) -> Needs:
    packages = (f"rust={version}", f"rust-std-x86_64-unknown-linux-gnu={version}")
    return Needs(conda=(Conda(f"rust-{version}", ("--no-deps", *packages)),))


CHOSEN_MESA = "chosen"
REFERENCE_VERSION = "25.2.6"

NOTHING = Needs()
CORPUS = Needs(corpus=True)
GLSLANG = Needs(debian=("glslang-tools",))
# Debian 12's glslang and spirv-val do not know today's extensions.
CURRENT_SPIRV_TOOLS = Needs(conda=(Conda("spirv", ("glslang", "spirv-tools")),))
LAVAPIPE = Needs(debian=("libvulkan-dev", "mesa-vulkan-drivers"))
MESA_BUILD_TOOLS = Needs(
    debian=("g++", "ninja-build", "bison", "flex", "pkg-config"),
    pypi=("meson", "mako", "pyyaml", "packaging"),
)
REFERENCE_SOURCE = Needs(mesa=(REFERENCE_VERSION,))
# What `Context.stock_mesa` takes.
REFERENCE_MESA = REFERENCE_SOURCE | MESA_BUILD_TOOLS
