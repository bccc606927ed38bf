"""The structs of every module compile, for x86-64 and i686, with no warning.

Each module's header is compiled alone as C11 and C++17, by gcc and by clang. Its Rust is a module of
a no_std crate.
"""

from pathlib import Path

from checks.support.commands import STRICT, attempt, each, run
from checks.support.context import Context
from checks.support.needs import CORPUS, CURRENT_SPIRV_TOOLS, Needs
from checks.support.registry import check
from checks.support.report import Report

from .round_trip import first_seeds, seeded_shader

COMPILERS = Needs(debian=("g++", "clang"))
LANGUAGES = [["-xc", "-std=c11"], ["-xc++", "-std=c++17"]]
TARGETS = {"-m64": "x86_64-unknown-linux-gnu", "-m32": "i686-unknown-linux-gnu"}


def compile_structs(context: Context, report: Report, modules: list[Path]) -> None:
    folder, inspector = context.scratch("structs"), context.inspector

    def generate(language: str, suffix: str) -> list[Path]:
        sources = each(lambda module: run(inspector, "struct", "--lang", language, module), modules)
        paths = {source: folder / f"{language}{index}{suffix}" for index, source in enumerate(sources)}
        for source, path in paths.items():
            path.write_text(source)
        return list(paths.values())

    headers, crate = generate("c", ".h"), folder / "all.rs"
    crate.write_text("#![no_std]\n" + "".join(f"mod {path.stem};\n" for path in generate("rust", ".rs")))
    types = sum(header.read_text().count("typedef") for header in headers)
    report.note(f"{len(modules)} modules give {len(headers)} different headers with {types} types")

    rustc = [context.cross_rustc, "-Dwarnings", "--edition=2021", "--crate-type=lib", "--emit=obj"]
    # Freestanding, so that no C library is needed for either width.
    flags = [*STRICT, "-Wpedantic", "-ffreestanding", "-fsyntax-only"]
    for width, target in TARGETS.items():
        outcome = attempt(*rustc, f"--target={target}", "-o", folder / target, crate)
        report.expect_success(outcome, f"they compile as Rust for {target}")
        for compiler in ("gcc", "clang"):
            for language in LANGUAGES:
                outcome = attempt(compiler, width, *language, *flags, *headers)
                report.expect_success(outcome, f"they compile with {compiler} {width} {language[1]}")


@check("blocks/structs-corpus", COMPILERS | CORPUS)
def of_corpus(context: Context, report: Report) -> None:
    """the structs generated for the corpus compile as C, C++ and Rust"""
    compile_structs(context, report, context.modules)


@check("blocks/structs-seeded", COMPILERS | CURRENT_SPIRV_TOOLS)
def of_seeded(context: Context, report: Report) -> None:
    """the structs generated for seeded blocks compile as C, C++ and Rust"""
    folder = context.scratch("seeded-shaders")
    shaders = [(rule, first) for rule in ("std140", "std430", "scalar") for first in first_seeds(context)]
    compile_structs(context, report, each(lambda shader: seeded_shader(folder, *shader)[1], shaders))
