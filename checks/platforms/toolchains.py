"""Build the library with other compilers and linkers, and run the C harnesses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from checks.support.commands import Failure, run
from checks.support.context import Context, empty_folder
from checks.support.needs import Needs
from checks.support.paths import MESON, ROOT, SHADERS, include_flags
from checks.support.registry import check
from checks.support.report import Report

from .machines import UNDER_QEMU

I686 = UNDER_QEMU["i686"]


def setup(work: Path, *options: str, **variables: str) -> Path:
    build = empty_folder(work / "build")
    if not any(option.startswith("-Dbuildtype") for option in options):
        options += ("-Dbuildtype=release",)
    run(MESON, "setup", build, ROOT, "-Dtests=true", "-Dwerror=true", *options, env=variables)
    return build


def test(build: Path, *names: str) -> None:
    run(
        MESON,
        "test",
        "-C",
        build,
        "--no-suite=scripts",
        "--timeout-multiplier=10",
        "--print-errorlogs",
        *names,
    )


def m32(context: Context, work: Path) -> None:
    """The target is named by a `rust` entry."""
    binaries = {"c": ["gcc"], "ar": ["ar"], "rust": [context.cross_rustc, "--target", I686.triple]}
    # Debian's gcc-multilib would link the kernel's headers into place, but it conflicts with the cross compilers.
    machine = replace(I686, binaries=binaries, c_args=["-m32", "-idirafter/usr/include/x86_64-linux-gnu"])
    test(setup(work, machine.cross_file(work, names_target=False), "-Dexport_static=true"))


def unnamed_target(_: Context, work: Path) -> None:
    try:
        setup(work, I686.cross_file(work, names_target=False))
    except Failure as error:
        if "add rust = " in str(error):
            return
        raise
    raise Failure("setup went on without a target")


def linkers(compiler: str, cpp: str, first: str, _: Context, work: Path) -> None:
    build = setup(work, CC=compiler, CXX=cpp, CC_LD=first, CXX_LD=first)
    test(build)
    for linker in sorted({"bfd", "gold", "lld"} - {first}):
        run(
            MESON,
            "configure",
            build,
            *(f"-D{language}_link_args=-fuse-ld={linker}" for language in ("c", "cpp")),
        )
        test(build)
    run(MESON, "configure", build, "-Db_lto=true", "-Dc_link_args=", "-Dcpp_link_args=")
    test(build)


def debugging(_: Context, work: Path) -> None:
    """A debug build, hardened as distributions do."""
    build = setup(work, "-Dbuildtype=debug", "-Dc_args=-fcf-protection=full")
    test(build, "stacks-static", "refusals-static")
    commands = ["-ex", "break glsl_get_std430_size", "-ex", "run", "-ex", "backtrace"]
    trace = run("gdb", "-batch", "-cd", SHADERS, *commands, build / "ctests/refusals-static")
    assert "glsl_types/layouts.rs:" in trace, trace
    # The C library's start files may lack the note, and would take it from any program.
    marked = build / "marked.so"
    driver: list[str | Path] = [
        ROOT / "examples/stream_out.c",
        *include_flags(),
    ]
    run(
        "cc",
        "-shared",
        "-fPIC",
        "-fcf-protection",
        "-nostartfiles",
        "-o",
        marked,
        *driver,
        build / "libnirlayout.a",
    )
    assert "IBT, SHSTK" in run("readelf", "--notes", marked), "the CET note is lost"


def colliding_hash(_: Context, work: Path) -> None:
    """Every key has one hash, so that only the comparison of keys tells types apart."""
    build = setup(work, "-Drust_args=--cfg=colliding_hash")
    test(build, "abi-static", "classic-static", "extensions-static", "parity-sample-static")


def register(name: str, summary: str, trial: Callable[[Context, Path], None], *packages: str) -> None:
    @check(f"toolchains/{name}", Needs(debian=packages), summary=summary)
    def passes(context: Context, report: Report) -> None:
        trial(context, context.scratch(f"toolchain-{name}"))
        report.expect(True, summary)


register("m32", "the C harnesses pass with gcc -m32", m32, "libc6-dev-i386", "lib32gcc-12-dev")
register(
    "unnamed-target", "without Rust's target, setup says what to add", unnamed_target, *I686.packages.debian
)
register(
    "gcc", "gcc works with each linker, and with LTO", partial(linkers, "gcc", "g++", "gold"), "g++", "lld"
)
register(
    "clang",
    "clang works with each linker, and with LTO",
    partial(linkers, "clang", "clang++", "lld"),
    "clang",
    "lld",
)
register("debugging", "a hardened debug build has line numbers and keeps its CET note", debugging, "gdb")
register("colliding-hash", "types are told apart when every hash collides", colliding_hash)
