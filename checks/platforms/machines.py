"""The machines that the library is built for, and a Rust compiler for each."""

import re
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

from checks.support.commands import Argument, Outcome, attempt, run
from checks.support.context import Context
from checks.support.needs import NOTHING, Conda, Needs
from checks.support.paths import ROOT

RUST_VERSION = "1.96.0"
STUBS = ROOT / "checks/platforms/stub_libc"


def _rust_packages(folder: str, *packages: str) -> Conda:
    return Conda(folder, ("--no-deps", *(f"{package}={RUST_VERSION}" for package in packages)))


# No registry has `core` for most targets, so it is built from this source.
RUST_SOURCE = _rust_packages("rust-source", "rust", "rust-src", "rust-std-x86_64-unknown-linux-gnu")
# These have the standard library that Rust ships.
SHIPPED = {
    triple: _rust_packages(f"rust-std-{triple}", f"rust-std-{triple}")
    for triple in ("aarch64-apple-darwin", "x86_64-pc-windows-msvc")
}


@dataclass(frozen=True)
class Machine:
    name: str
    triple: str
    # Meson's names.
    system: str
    cpu_family: str
    # The cross file's entries.
    binaries: dict[str, list[str]]
    packages: Needs = NOTHING
    endian: str = "little"
    c_args: list[str] = field(default_factory=list)
    link_args: list[str] = field(default_factory=list)

    @property
    def needs(self) -> Needs:
        shipped = (SHIPPED[self.triple],) if self.triple in SHIPPED else ()
        return self.packages | Needs(conda=(RUST_SOURCE, *shipped), debian=("ninja-build",))

    def environment(self, context: Context) -> dict[str, str]:
        """Variables for meson, and for running the machine's programs."""
        variables = {"RUSTC_FOR_BUILD": str(rustc_for(context, self.triple))}
        if self.system == "windows":
            variables |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
            variables |= {"WINEPREFIX": str(context.tools / "wine-prefix")}
        return variables

    def cross_file(self, folder: Path, names_target: bool = True) -> str:
        """Writes a cross file, and gives meson's option for it."""
        cpu = {"cpu_family": self.cpu_family, "cpu": self.cpu_family}
        flags = {"args": self.c_args, "link_args": self.c_args + self.link_args}
        sections: dict[str, dict[str, str] | dict[str, list[str]]] = {
            "host_machine": {"system": self.system, "endian": self.endian, **cpu},
            "binaries": self.binaries,
            "properties": {"nirlayout_cargo_target": self.triple} if names_target else {},
            "built-in options": {f"{tool}_{kind}": flags[kind] for tool in ("c", "cpp") for kind in flags},
        }
        text = "".join(
            f"[{title}]\n" + "".join(f"{key} = {value!r}\n" for key, value in entries.items())
            for title, entries in sections.items()
        )
        if "exe_wrapper" in self.binaries:
            # Meson would run i686 programs without qemu, which takes a loader that may not be installed.
            text = text.replace("[properties]\n", "[properties]\nneeds_exe_wrapper = true\n")
        path = folder / f"{self.name}.ini"
        path.write_text(text)
        return f"--cross-file={path}"

    def compiler(self, language: str = "c") -> str:
        return shlex.join([*self.binaries[language], *self.c_args])

    def attempt(self, context: Context, *command: Argument, cwd: Path | None = None) -> Outcome:
        """Runs one of the machine's programs."""
        return attempt(*self.binaries["exe_wrapper"], *command, env=self.environment(context), cwd=cwd)


def rustc_for(context: Context, triple: str) -> Path:
    """A rustc that has `core` and `alloc` for a target. Building them takes about 20 seconds, once."""
    rustc = context.tools / RUST_SOURCE.folder / "bin/rustc"
    targets = context.tools / RUST_SOURCE.folder / "lib/rustlib"
    libraries, source = targets / triple / "lib", targets / "src/rust/library"
    if triple in SHIPPED and not libraries.exists():
        libraries.parent.symlink_to(context.tools / SHIPPED[triple].folder / "lib/rustlib" / triple)
    if not any(libraries.glob("liballoc*.rlib")):
        libraries.mkdir(parents=True, exist_ok=True)
        edition = re.findall(r'edition = "(\d+)"', (source / "core/Cargo.toml").read_text())[0]
        crates = {
            "core": source / "core/src/lib.rs",
            "compiler_builtins": ROOT / "meson/protection/compiler_builtins.rs",
            "alloc": source / "alloc/src/lib.rs",
        }
        # Like the ones that Rust ships, these can unwind, which the library must not come to depend on.
        flags = [f"--edition={edition}", "--crate-type=rlib", "-O", "-Zforce-unstable-if-unmarked"]
        for name, file in crates.items():
            command = [f"--target={triple}", f"--crate-name={name}", f"--out-dir={libraries}", *flags]
            run(rustc, *command, "--cap-lints=allow", file, env={"RUSTC_BOOTSTRAP": "1"})
    return rustc


def _linux(name: str, triple: str, family: str, gnu: str, debian: str, qemu: str, endian: str) -> Machine:
    binaries = {
        "c": [f"{gnu}-gcc"],
        "ar": [f"{gnu}-ar"],
        "exe_wrapper": [f"qemu-{qemu}", "-L", f"/usr/{gnu}"],
    }
    if family == "x86":
        # The host's cache offers the C library of `gcc -m32`, whose threads hang under another build's loader.
        binaries["exe_wrapper"] += ["-E", f"LD_PRELOAD=/usr/{gnu}/lib/libc.so.6"]
    packages = Needs(debian=(f"gcc-{gnu}", f"libc6-dev-{debian}-cross", "qemu-user"))
    return Machine(name, triple, "linux", family, binaries, packages, endian)


def _zig(name: str, triple: str, system: str, family: str, target: str) -> Machine:
    zig = [sys.executable, "-m", "ziglang"]
    binaries = {"c": [*zig, "cc", "-target", target], "ar": [*zig, "ar"], "ranlib": [*zig, "ranlib"]}
    return Machine(name, triple, system, family, binaries, Needs(pypi=("ziglang",), debian=("llvm",)))


def _without_sdk(name: str, triple: str, system: str, family: str) -> Machine:
    """No registry has the system's SDK, so stub_libc/ stands in for its headers."""
    binaries = {
        "c": ["clang", f"--target={triple}", "-Qunused-arguments"],
        "c_ld": ["lld"],
        "ar": ["llvm-ar"],
    }
    packages = Needs(debian=("clang", "lld", "llvm"))
    return Machine(
        name, triple, system, family, binaries, packages, c_args=["-nostdlibinc", f"-isystem{STUBS}"]
    )


# fmt: off
UNDER_QEMU = {
    row[0]: _linux(*row)
    for row in [
        ("i686", "i686-unknown-linux-gnu", "x86", "i686-linux-gnu", "i386", "i386", "little"),
        ("armv7", "armv7-unknown-linux-gnueabihf", "arm", "arm-linux-gnueabihf", "armhf", "arm", "little"),
        ("aarch64", "aarch64-unknown-linux-gnu", "aarch64", "aarch64-linux-gnu", "arm64", "aarch64", "little"),
        ("riscv64", "riscv64gc-unknown-linux-gnu", "riscv64", "riscv64-linux-gnu", "riscv64", "riscv64", "little"),
        ("s390x", "s390x-unknown-linux-gnu", "s390x", "s390x-linux-gnu", "s390x", "s390x", "big"),
        ("ppc64", "powerpc64-unknown-linux-gnu", "ppc64", "powerpc64-linux-gnu", "ppc64", "ppc64", "big"),
    ]
}
# fmt: on
S390X = UNDER_QEMU["s390x"]
# The object asks nothing of glibc in particular, so rustc needs no musl target.
MUSL = Machine(
    "musl",
    "x86_64-unknown-linux-gnu",
    "linux",
    "x86_64",
    {"c": ["musl-gcc"], "ar": ["ar"], "exe_wrapper": ["env"]},
    Needs(debian=("musl-tools",)),
)
WINDOWS = Machine(
    "windows",
    "x86_64-pc-windows-gnu",
    "windows",
    "x86_64",
    {
        "c": ["x86_64-w64-mingw32-gcc-posix"],
        "ar": ["x86_64-w64-mingw32-ar"],
        "windres": ["x86_64-w64-mingw32-windres"],
        "exe_wrapper": ["wine"],
    },
    Needs(debian=("gcc-mingw-w64-x86-64-posix", "wine", "wine64")),
    # The harnesses use winpthreads, whose DLL is not on wine's path.
    link_args=["-static"],
)
MSVC = _without_sdk("msvc", "x86_64-pc-windows-msvc", "windows", "x86_64")
ANDROID = _without_sdk("android", "aarch64-linux-android", "android", "aarch64")
MACOS = _zig("macos", "aarch64-apple-darwin", "darwin", "aarch64", "aarch64-macos")
FREEBSD = _zig("freebsd", "x86_64-unknown-freebsd", "freebsd", "x86_64", "x86_64-freebsd")
