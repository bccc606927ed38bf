"""Build Mesa's compiler libraries for another machine, with and without the library, and compare."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from checks.parity import RECORD, SOURCES
from checks.support.commands import STRICT, Failure, describe, run
from checks.support.context import Context
from checks.support.libraries import MESA_OPTIONS, Library, mesa_library
from checks.support.needs import REFERENCE_MESA, Needs
from checks.support.paths import MESON, ROOT, SHADERS, include_flags
from checks.support.registry import check
from checks.support.report import Report

from .harnesses import with_harnesses
from .machines import S390X, WINDOWS, Machine

# Mesa's tests of its types, and of their way through a blob.
TYPE_TESTS = ["glsl/tests/sampler_types_test.cpp", "nir/tests/serialize_tests.cpp"]


class CrossMesa:
    """A patched copy of the reference release, and one build of it, whose option is switched."""

    def __init__(self, context: Context, machine: Machine, cpp: str) -> None:
        self.context = context
        self.machine = replace(
            machine, name=f"mesa-{machine.name}", binaries=machine.binaries | {"cpp": [cpp]}
        )
        self.folder = context.work / "platforms" / self.machine.name
        self.tree = self.folder / "tree"
        if not self.tree.exists():
            shutil.copytree(context.mesa_tree(), self.tree)
        run(ROOT / "mesa/apply", self.tree)

    def setup(self, build: Path, choice: str) -> str:
        options = [*MESA_OPTIONS, "-Doptimization=0", "-Db_ndebug=true", f"-Dnirlayout={choice}"]
        command: list[str | Path] = [
            "setup",
            "--reconfigure",
            build,
            self.tree,
            self.machine.cross_file(self.folder),
            *options,
        ]
        return run(MESON, *command, env=self.machine.environment(self.context))

    def library(self, choice: str) -> Library:
        build = self.folder / "build"
        self.setup(build, choice)
        library = mesa_library(build)
        # The tool whose flags these are does not build for Windows, so only what it links is built.
        archives = [flag for flag in library.link_flags if flag.startswith("src/")]
        run(
            "ninja",
            "-C",
            build,
            *archives,
            "src/compiler/ir_expression_operation.h",
            env=self.machine.environment(self.context),
        )
        return replace(library, compilers=(self.machine.compiler(), self.machine.compiler("cpp")))


def printed(context: Context, machine: Machine, *command: str | Path) -> str:
    outcome = machine.attempt(context, *command)
    if outcome.returncode:
        raise Failure(describe(outcome))
    return outcome.stdout


def compare_answers(
    context: Context, report: Report, machine: Machine, libraries: dict[str, Library]
) -> None:
    folder = context.scratch(f"beside-mesa-{machine.name}")
    sources = sorted(SOURCES.glob("*.c"))
    mesa, ours = (found.link(sources, folder / f"parity-{name}.exe") for name, found in libraries.items())
    chunks = printed(context, machine, mesa, "list", SHADERS).split()
    expected, actual = (
        printed(context, machine, program, "digest", SHADERS, *chunks).splitlines()
        for program in (mesa, ours)
    )
    report.expect_none(
        {line.split()[1] for line in set(expected) ^ set(actual)},
        f"all {len(expected)} chunks of answers are those of Mesa's own C on {machine.name}",
    )
    if machine.endian == "big":
        record = RECORD.with_name(f"{RECORD.name}.big-endian")
        usual = RECORD.read_text().splitlines()
        differing = "".join(f"{line}\n" for line in expected if line not in usual)
        if context.record:
            record.write_text(differing)
        stale = "It is stale: run again with --record."
        report.expect(record.read_text() == differing, f"{record.name} holds Mesa's answers", stale)

    source = [ROOT / "checks/platforms/exchange.c"]
    programs = {
        name: found.link(source, folder / f"exchange-{name}.exe") for name, found in libraries.items()
    }
    for writer, reader in (list(programs), reversed(programs)):
        printed(context, machine, programs[writer], "write", folder / writer)
        outcome = machine.attempt(context, programs[reader], "read", folder / writer)
        report.expect_success(outcome, f"{reader} reads the type blob that {writer} wrote")


def run_type_tests(context: Context, report: Report, machine: Machine, mesa: CrossMesa) -> None:
    library, src = mesa.library("enabled"), mesa.tree / "src"
    symbols = run("llvm-nm", "--defined-only", library.build / "src/compiler/libcompiler.a")
    report.expect("nirlayout_take_error" in symbols, f"Mesa builds with the library for {machine.name}")

    # Mesa's own targets for these tests would build all of its GLSL compiler and of Gallium's helpers.
    sources = [src / "gtest/src/gtest-all.cc", src / "gtest/src/gtest_main.cc"]
    sources += [src / "compiler" / name for name in TYPE_TESTS]
    folders = ["gtest", "gtest/include", "mesa", "mapi", "compiler/glsl", "gallium/include"]
    flags = ["-w", *(f"-I{src / folder}" for folder in folders)]
    program = library.link(sources, mesa.folder / "type-tests.exe", *flags)
    passed = re.search(r"PASSED +\] (\d+) tests", printed(context, machine, program))
    report.expect(bool(passed), f"Mesa's {passed[1] if passed else 0} type tests pass with the library")


def register(machine: Machine, cpp: str, package: str) -> None:
    needs = machine.needs | REFERENCE_MESA | Needs(debian=(package, "llvm"))
    summary = f"on {machine.name}, answers and blobs are Mesa's, and Mesa builds with the library"

    @check(f"platforms/mesa-{machine.name}", needs, summary=summary)
    def beside_mesa(context: Context, report: Report) -> None:
        mesa = CrossMesa(context, machine, cpp)
        stock = mesa.library("disabled")
        if machine is WINDOWS:
            stable_sort = ["-Wno-missing-prototypes", str(ROOT / "checks/platforms/stable_sort.c")]
            stock = replace(stock, link_flags=[*stable_sort, *stock.link_flags])
        build = with_harnesses(context, machine, "nirlayout:static_library")
        flags = ["-std=c11", "-O1", *STRICT, *include_flags()]
        ours = Library(build, flags, [str(build / "libnirlayout.a"), "-lm"], stock.compilers)
        compare_answers(context, report, machine, {"Mesa": stock, "nirlayout": ours})
        run_type_tests(context, report, machine, mesa)

        summary = mesa.setup(mesa.folder / "build", "auto").partition("Types and transform feedback")[2]
        report.expect("can build it" in summary, "`auto` chooses the library", summary)


register(S390X, "s390x-linux-gnu-g++", "g++-s390x-linux-gnu")
register(WINDOWS, "x86_64-w64-mingw32-g++-posix", "g++-mingw-w64-x86-64-posix")
